//! Scene files and named scenes, through the public API.

mod build;
mod file;
mod options;
