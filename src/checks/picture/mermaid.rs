//! A sketch as Mermaid's text.

use indexmap::IndexMap;

use super::sketch::{Arrow, Shape, Sketch, Sort, counted};

const STYLES: [(&str, &str); 3] = [
    (
        "error",
        "fill:#ffd7d5,stroke:#c00,stroke-width:2px,color:#000",
    ),
    (
        "warning",
        "fill:#fff1c2,stroke:#b80,stroke-width:2px,color:#000",
    ),
    (
        "foreign",
        "fill:#eee,stroke:#888,stroke-dasharray:4,color:#000",
    ),
];
/// The most characters of a name that a box shows.
const MAX_NAME: usize = 80;

/// All but the plainest characters go as their numbers, so that none ends the label or starts a tag.
fn escaped(text: &str) -> String {
    let mut out = String::new();
    for c in text.chars().take(MAX_NAME) {
        match c {
            _ if c.is_ascii_alphanumeric() || " -.,()".contains(c) => out.push(c),
            _ if c.is_control() => out.push('?'),
            // Mermaid looks for formulas and icons after it has read the numbers. A space of no width hides them.
            '$' | ':' => out += &format!("#{};#8203;", u32::from(c)),
            _ => out += &format!("#{};", u32::from(c)),
        }
    }
    out + if text.chars().nth(MAX_NAME).is_some() {
        "…"
    } else {
        ""
    }
}

/// Mermaid reads a label as Markdown, to which even `www.example.com` is markup, unless it is one block of HTML.
fn quoted(html: &str) -> String {
    format!("\"<div>{html}</div>\"")
}

fn class(shape: &Shape) -> Option<&'static str> {
    match shape {
        Shape {
            has_error: true, ..
        } => Some("error"),
        _ if !shape.codes.is_empty() => Some("warning"),
        Shape {
            is_foreign: true, ..
        } => Some("foreign"),
        _ => None,
    }
}

fn node(number: usize, shape: &Shape) -> String {
    let mut label = format!("<b>{}</b>", escaped(&shape.name));
    for line in [&shape.kind]
        .into_iter()
        .chain(&shape.notes)
        .filter(|line| !line.is_empty())
    {
        label += &format!("<br>{}", escaped(line));
    }
    for code in &shape.codes {
        label += &format!("<br><i>{code}</i>");
    }
    let (open, close) = match shape.sort {
        Sort::Host => ("([", "])"),
        Sort::Route => ("{{", "}}"),
        Sort::Service => ("(", ")"),
        Sort::Workload | Sort::Other => ("[", "]"),
        Sort::Used => ("[(", ")]"),
    };
    let class = class(shape).map_or(String::new(), |class| format!(":::{class}"));
    format!("n{number}{open}{}{close}{class}", quoted(&label))
}

pub fn write(sketch: &Sketch) -> String {
    let shown = || {
        sketch
            .shapes
            .iter()
            .enumerate()
            .filter(|(_, shape)| !shape.is_hidden)
    };
    let mut frames: IndexMap<&str, Vec<String>> = IndexMap::new();
    for (number, shape) in shown() {
        frames
            .entry(&shape.frame)
            .or_default()
            .push(node(number, shape));
    }
    let mut lines = frames.shift_remove("").unwrap_or_default();
    for (number, (title, nodes)) in frames.into_iter().enumerate() {
        lines.push(format!("subgraph f{number}[{}]", quoted(&escaped(title))));
        lines.push("  direction LR".to_owned());
        lines.extend(nodes.into_iter().map(|node| format!("  {node}")));
        lines.push("end".to_owned());
        lines.push(format!("style f{number} fill:none,stroke:#888"));
    }
    if sketch.undrawn > 0 {
        lines.push(format!(
            "rest[\"not drawn: {}\"]",
            counted(sketch.undrawn, "object")
        ));
        lines.push("style rest fill:none,stroke:none".to_owned());
    }
    let mut faults = Vec::new();
    for (number, ((from, to), arrow)) in sketch.arrows.iter().enumerate() {
        lines.push(format!(
            "n{from} {} n{to}",
            if *arrow == Arrow::Uses { "-.->" } else { "-->" }
        ));
        if *arrow == Arrow::Fault {
            faults.push(number.to_string());
        }
    }
    if !faults.is_empty() {
        lines.push(format!(
            "linkStyle {} stroke:#c00,stroke-width:3px",
            faults.join(",")
        ));
    }
    for (name, style) in STYLES
        .into_iter()
        .filter(|(name, _)| shown().any(|(_, shape)| class(shape) == Some(name)))
    {
        lines.push(format!("classDef {name} {style}"));
    }
    lines
        .iter()
        .fold("flowchart LR\n".to_owned(), |text, line| {
            text + "  " + line + "\n"
        })
}

#[cfg(test)]
mod tests {
    use super::escaped;

    #[test]
    fn a_name_cannot_become_markup() {
        assert_eq!(escaped("shop-1.example.com"), "shop-1.example.com");
        assert_eq!(
            escaped("a\"]\n<b>_`*#;%"),
            "a#34;#93;?#60;b#62;#95;#96;#42;#35;#59;#37;"
        );
        assert_eq!(escaped("$$ fa:fa"), "#36;#8203;#36;#8203; fa#58;#8203;fa");
    }
}
