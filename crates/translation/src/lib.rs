//! Lines out to translators, and their translations back.
