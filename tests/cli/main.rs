//! Drives `tool` as its users do.

mod architecture;
mod bad_input;
#[cfg(target_os = "linux")]
mod bake;
mod cards;
mod defaults;
mod dialogue;
mod engines;
mod folders;
mod formats;
#[cfg(unix)]
mod hook;
mod incremental;
mod loudness;
mod rhubarb;
mod sound;
mod speech;
mod studio;
mod usage;
mod voice;
