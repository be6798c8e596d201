//! What stands between a function and whoever calls it: the command line, the input's form, the config and the
//! results. All I/O is here.

mod accept;
mod command_line;
mod config;
mod diff;
mod encrypted;
mod files;
mod function;
mod input;
mod masks;
mod origin;
mod process;
mod report;
mod reshaped;
mod results;
mod schema;
mod step;

pub use config::Config;
pub use function::{Function, Run};
pub use process::main;
pub use step::Step;
