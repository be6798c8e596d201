//! What stands between a function and whoever calls it: the command line, the input's form, the config and the
//! results. All of a function's I/O is here.

mod accept;
pub mod command_line;
mod config;
mod diff;
mod diff_masks;
mod encrypted;
mod explain;
pub mod files;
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

pub use command_line::{Arguments, Printed};
pub use config::Config;
pub use function::{Function, Run, ViewFlag};
pub use input::{Input, STANDARD_INPUT};
pub use masking::mask_passwords;
pub use process::{main, print, serve, wants_colour};
pub use report::Report;
pub use step::Step;
