//! What tells a copy from others in a cluster. Deleting one takes no more than this, and so no input.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::config::Preview;
use super::settings::{from_of, name_of};
use crate::diagnostics::Result;
use crate::runner::{Function, Run};
use crate::variables::{Declarations, Memo, Scope};

/// A config's `name` and `from`, with their variables filled in.
#[derive(Serialize, Deserialize)]
pub struct Identity {
    pub name: String,
    pub from: Option<String>,
}

/// Takes a Preview's config, and makes no copy. Its view is the [`Identity`], as JSON.
#[derive(Deserialize, JsonSchema)]
#[serde(transparent)]
pub struct IdentityOnly(Preview);

impl Function for IdentityOnly {
    const NAME: &'static str = Preview::NAME;
    const KIND: &'static str = Preview::KIND;
    const ABOUT: &'static str = Preview::ABOUT;
    const EXAMPLE: &'static str = Preview::EXAMPLE;
    const MANUAL: &'static str = Preview::MANUAL;

    fn declarations(&mut self) -> Option<&mut Declarations> {
        self.0.declarations()
    }

    fn run(self, run: &mut Run<'_>) -> Result<()> {
        run.excuse_acceptances();
        let variables = run.variables(&self.0.variables);
        let memo = Memo::default();
        let scope = Scope::new(&variables, run.resources, run.diagnostics, &memo);
        let identity = Identity {
            name: name_of(&self.0, &scope)?,
            from: from_of(&self.0, &scope)?,
        };
        if let Some(view) = &mut run.view {
            **view = serde_json::json!(identity).to_string();
        }
        Ok(())
    }
}
