//! Has values keep their meaning in a field that holds a file.

use super::config::Escape;
use crate::diagnostics::{Code, Diagnostics, Problem, Result};
use crate::embedded::{Format, Insertions, Unfit};
use crate::resource::Resource;
use crate::template::Rendered;
use crate::yaml::Node;

impl Escape {
    /// Rewrites `rendered`, the new text of `node`, which holds a file.
    pub fn apply(
        self,
        rendered: &mut Rendered,
        format: Format,
        resource: Resource<'_>,
        node: Node<'_>,
        diagnostics: &Diagnostics,
    ) -> Result<()> {
        if self == Self::Never || rendered.inserted.is_empty() {
            return Ok(());
        }
        let Some(text) = rendered.sourced.value.text() else {
            return Ok(());
        };
        let ranges: Vec<_> = rendered
            .inserted
            .iter()
            .map(|inserted| inserted.range.clone())
            .collect();
        let fitted =
            Insertions { format, text, ranges: &ranges }.fit(self == Self::Always).map_err(|Unfit(index)| {
                Problem::new(format!(
                    "the file's format cannot hold the value of variable {} there",
                    &rendered.inserted[index].name
                ))
                .help("give another value, such as its base64; or say `escape: never` to write it as it is")
            })?;
        let Some(fitted) = fitted else { return Ok(()) };
        for index in fitted.uncertain {
            let cause = format!(
                "variable {} goes in as it is, and the file's reader gets something else",
                &rendered.inserted[index].name
            );
            let help = "say `escape: always` if the value is plain text, or `escape: never` if it is in the file's syntax";
            diagnostics.refuse(
                Code::UnescapedValue,
                resource.blame_field(node, Problem::new(cause).help(help)),
            );
        }
        rendered.sourced.value = fitted.text.into();
        Ok(())
    }
}
