//! Audio files to a stream of mono samples.
