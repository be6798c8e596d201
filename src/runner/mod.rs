//! What stands between a function and whoever calls it: the command line, the input's form, the config and the
//! results. All I/O is here.

mod accept;
mod command_line;
mod config;
mod diff;
mod diff_masks;
mod encrypted;
mod files;
mod finished;
mod function;
mod input;
mod masking;
mod origin;
mod process;
mod report;
mod reshaped;
mod results;
mod schema;
mod step;
mod verdict;

pub use command_line::Arguments;
pub use config::Config;
pub use function::{Function, Run};
pub use process::{main, serve};
pub use report::Report;
pub use step::Step;
