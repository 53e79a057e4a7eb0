//! Real numbers: exact where they can be, and otherwise enclosed in an interval.

pub mod analysis;
mod ball;
mod constants;
mod elementary;
pub mod functions;
mod number;
mod partitions;
mod special;
mod splitting;
mod surd;
mod within;
mod zeta;

pub use ball::Precision;
pub use number::Number;
pub use partitions::partition_number;
