//! Speech audio to mouth curves, mouth shapes and graphs.
