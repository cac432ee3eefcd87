//! Documents in, elements out.

mod docx;
mod errors;
mod events;
mod listing;
mod logic;
mod markdown;
mod properties;
mod prose;
mod same_scene;
mod screenplays;
mod tables;
mod word;
mod yarn;
