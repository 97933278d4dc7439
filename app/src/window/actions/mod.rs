//! TODO

mod run;
mod shaping;
