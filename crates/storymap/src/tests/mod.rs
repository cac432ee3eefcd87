mod geometry;
mod reading;
mod stories;
mod svg;
