//! Bounds on the input, each far above real use. The manual states them.

/// For a file, and for the text of a Word file once it is unpacked.
pub const MAX_MEBIBYTES: u64 = 256;
pub const MAX_BYTES: u64 = MAX_MEBIBYTES << 20;

/// Choices under choices.
pub const MAX_DEPTH: u8 = 64;

/// Elements in elements, in an events file. It holds the deepest choices in as many branches.
pub const MAX_XML_DEPTH: usize = 256;
