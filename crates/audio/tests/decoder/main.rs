//! The decoder's promises, tested through its public interface.

mod channels;
mod damage;
mod formats;
mod mutations;
mod offset;
mod recording;
mod refusals;
mod riff;
mod signal;
mod wav;
