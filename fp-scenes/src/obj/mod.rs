//! Wavefront `.obj` files: their vertices and faces.

mod ears;

use crate::Error;
use fp_math::{Fp, Vec3};

/// The geometry of an `.obj` file. Normals, textures, groups, lines and curves are skipped.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Obj {
    /// The vertices, in the file's order.
    pub vertices: Vec<Vec3>,
    /// The faces cut into triangles that turn the same way. Indices count from 0.
    pub triangles: Vec<[u32; 3]>,
    /// The first few kinds of statement that were skipped as unknown, each with its first line.
    pub unknown_statements: Vec<(usize, String)>,
}

/// Statements that hold nothing solid.
const SKIPPED: &str = "vt vn vp g o s l p usemtl mtllib usemap maplib mg lod bevel c_interp d_interp \
    shadow_obj trace_obj ctech stech cstype deg bmat step curv curv2 surf parm trim hole scrv sp end con";

impl Obj {
    /// The most vertices, and the most triangles, in a file.
    pub const MAX_COUNT: usize = 1 << 24;
    /// The most vertices in one face.
    pub const MAX_FACE: usize = 2048;

    /// Reads a file's text. An error's place is its line.
    pub fn parse(text: &str) -> Result<Self, Error> {
        let text = text.trim_start_matches('\u{feff}').trim_end_matches('\x1a');
        let line_end = if text.contains('\n') { '\n' } else { '\r' };
        let (mut obj, mut faces, mut words) = (Self::default(), Vec::new(), Vec::new());
        let at = |line: usize| move |cause: String| Error::at(format_args!("line {line}"), cause);
        for (line, content) in (1..).zip(text.split(line_end).chain([""])) {
            let content = content.split('#').next().unwrap_or("").trim_end();
            words.extend(content.trim_end_matches('\\').split_whitespace());
            if content.ends_with('\\') {
                continue;
            }
            match words[..] {
                ["v" | "V", ref numbers @ ..] => {
                    obj.vertices.push(vertex(numbers).map_err(at(line))?)
                }
                ["f" | "F", ref corners @ ..] => {
                    faces.push((line, face(corners, obj.vertices.len()).map_err(at(line))?))
                }
                [word, ..] if !SKIPPED.split(' ').any(|known| known.eq_ignore_ascii_case(word)) => {
                    obj.note_unknown(line, word).map_err(at(line))?
                }
                _ => {}
            }
            words.clear();
            if obj.vertices.len().max(faces.len()) > Self::MAX_COUNT {
                return Err(at(line)(format!(
                    "there are over {} vertices or faces",
                    Self::MAX_COUNT
                )));
            }
        }
        for (line, face) in faces {
            let count = obj.vertices.len();
            if let Some(stray) = face.iter().find(|&&index| index as usize >= count) {
                return Err(at(line)(format!(
                    "the face uses vertex {}, but there are only {count}",
                    stray + 1
                )));
            }
            ears::triangulate(&obj.vertices, face, &mut obj.triangles);
            if obj.triangles.len() > Self::MAX_COUNT {
                return Err(at(line)(format!("there are over {} triangles", Self::MAX_COUNT)));
            }
        }
        match obj.unknown_statements.first() {
            _ if !obj.triangles.is_empty() => Ok(obj),
            Some((line, word)) => Err(at(*line)(no_statement(word))),
            None => Err(Error::new("the file has no faces")),
        }
    }

    /// Exporters add statements of their own. What is no keyword at all is damage.
    fn note_unknown(&mut self, line: usize, word: &str) -> Result<(), String> {
        if word.len() > 24 || !word.bytes().all(|it| it.is_ascii_alphabetic() || it == b'_') {
            return Err(no_statement(word));
        }
        let known = &mut self.unknown_statements;
        if known.len() < 8 && known.iter().all(|it| it.1 != word) {
            known.push((line, word.into()));
        }
        Ok(())
    }
}

fn no_statement(word: &str) -> String {
    format!("{} is no statement of an .obj file", quoted(word))
}

fn quoted(word: &str) -> String {
    format!("{:?}", word.chars().take(24).collect::<String>())
}

/// A weight or a colour may follow the coordinates.
fn vertex(words: &[&str]) -> Result<Vec3, String> {
    let number = |word: &str| {
        word.parse::<Fp>().map_err(|cause| format!("the coordinate {}: {cause}", quoted(word)))
    };
    match *words {
        [x, y, z, ..] => Ok(Vec3::new(number(x)?, number(y)?, number(z)?)),
        _ => Err(format!("a vertex needs 3 coordinates, but has {}", words.len())),
    }
}

/// Negative indices count back from the `known` vertices.
fn face(words: &[&str], known: usize) -> Result<Vec<u32>, String> {
    if !(3..=Obj::MAX_FACE).contains(&words.len()) {
        return Err(format!(
            "a face needs 3 to {} vertices, but has {}",
            Obj::MAX_FACE,
            words.len()
        ));
    }
    let index = |word: &&str| {
        let number = word.split('/').next().and_then(|number| number.parse::<i32>().ok());
        let index = number.map(|it| if it < 0 { known as i32 + it } else { it - 1 });
        index.and_then(|index| u32::try_from(index).ok()).ok_or_else(|| {
            format!("{} names no vertex: they count from 1, or back from -1", quoted(word))
        })
    };
    words.iter().map(index).collect()
}

#[cfg(test)]
mod tests {
    use super::*;
    use fp_math::vec3;

    #[test]
    fn reads_the_forms_that_exporters_write() {
        let text = "\u{feff}# café\r\no a\r\nv 0 0 0 1\r\nv 1e0 0 0\r\nvn 0 1 0\r\nv 0 \\\r\n0 -1.5 # c\r\nf 1/1/1 2//1 -1";
        let obj = Obj::parse(text).unwrap();
        assert_eq!(obj.vertices, [vec3!(0, 0, 0), vec3!(1, 0, 0), vec3!(0, 0, -1.5)]);
        assert_eq!(obj.triangles, [[0, 1, 2]]);
    }

    #[test]
    fn a_concave_face_is_covered_exactly() {
        let points = "v 2 0 1\nv 2 0 0\nv 0 0 0\nv 0 0 2\nv 1 0 2\nv 1 0 1\n";
        let obj = Obj::parse(&format!("{points}f 1 2 3 4 5 6")).unwrap();
        let up = |triangle: &[u32; 3]| {
            let [a, b, c] = triangle.map(|index| obj.vertices[index as usize]);
            (b - a).cross(c - a).y
        };
        assert!(obj.triangles.iter().all(|triangle| !up(triangle).is_negative()));
        assert_eq!(obj.triangles.iter().map(up).sum::<Fp>(), Fp::from_int(6));
    }

    #[test]
    fn a_star_of_1000_corners_is_covered_exactly() {
        let corner = |index: i64| {
            let reach = Fp::from_int(if index % 2 == 0 { 100 } else { 60 });
            fp_math::Vec2::from_angle(-Fp::TAU * Fp::from_ratio(index, 1000)) * reach
        };
        let points: String =
            (0..1000).map(corner).map(|it| format!("v {} 0 {}\n", it.x, it.y)).collect();
        let face: String = (1..=1000).map(|index| format!(" {index}")).collect();
        let obj = Obj::parse(&format!("{points}f{face}")).unwrap();
        let twice_area = |triangle: &[u32; 3]| {
            let [a, b, c] = triangle.map(|index| obj.vertices[index as usize].xz());
            (b - a).perp_dot_wide(c - a).abs()
        };
        let ring: i128 =
            (0..1000).map(|it| corner((it + 1) % 1000).perp_dot_wide(corner(it))).sum();
        assert_eq!(obj.triangles.iter().map(twice_area).sum::<i128>(), ring);
    }

    #[test]
    fn errors_name_the_line_and_the_cause() {
        for (text, message) in [
            ("v 0 0", "line 1: a vertex needs 3 coordinates"),
            ("\nv 0 1,5 0", "line 2: the coordinate \"1,5\""),
            ("v 0 0 0\nf 1 1 2", "line 2: the face uses vertex 2, but there are only 1"),
            ("v 0 0 0\nf 1 0 1", "line 2: \"0\" names no vertex"),
            ("v 0 0 0\nf 1 -2 1", "line 2: \"-2\" names no vertex"),
            ("solid cube", "line 1: \"solid\" is no statement"),
            ("v 0 0 0\nf1 1 1", "line 2: \"f1\" is no statement"),
            ("v 0 0 0", "the file has no faces"),
        ] {
            let error = Obj::parse(text).unwrap_err().to_string();
            assert!(error.starts_with(message), "{error}");
        }
    }
}
