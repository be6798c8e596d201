//! Draws a terminal's output, which comes on standard input, as SVG.

use std::io::{self, Write};

fn main() -> io::Result<()> {
    let text = io::read_to_string(io::stdin())?;
    let picture = anstyle_svg::Term::new().render_svg(text.trim_end());
    io::stdout().write_all(picture.as_bytes())
}
