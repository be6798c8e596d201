//! The functions. Each is one step over the resources, and its `main` only hands that step to the runner.
//!
//! Each `main` is in the library so that the generic code that they share is compiled once, and not for each binary.

#[path = "ansible-job/mod.rs"]
pub mod ansible_job;
pub mod check;
pub mod interpolate;
pub mod patch;
pub mod pipeline;
pub mod prefix;
pub mod preview;
pub mod replace;
