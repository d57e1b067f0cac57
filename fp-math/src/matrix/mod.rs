//! Square matrices, stored by columns. They multiply column vectors on their right.

mod exact;
mod mat2;
mod mat3;
mod mat4;
mod methods;

pub use mat2::Mat2;
pub use mat3::Mat3;
pub use mat4::Mat4;
