//! A command's bytes. A large type takes only as many as differ from its default.

use super::{Fault, Put, Reader};

/// Up to this size a command is sent whole, which replays of every format rely on.
const MAX_WHOLE_BYTES: usize = 255;
/// A gap costs two bytes to describe, so a shorter one is sent with the bytes around it.
const MIN_GAP: usize = 3;

/// Writes runs, each as a length, the gap before it and its bytes; then a length of zero.
pub(super) fn write(out: &mut Vec<u8>, command: &[u8], default: &[u8]) {
    if command.len() <= MAX_WHOLE_BYTES {
        return out.put(command);
    }
    let mut changed = (0..command.len()).filter(|&at| command[at] != default[at]).peekable();
    let mut end = 0;
    while let Some(start) = changed.next() {
        let gap = start - end;
        end = start + 1;
        while let Some(at) = changed.next_if(|&at| at - end < MIN_GAP) {
            end = at + 1;
        }
        out.put_varint((end - start) as u64);
        out.put_varint(gap as u64);
        out.put(&command[start..end]);
    }
    out.push(0);
}

/// Reads a command over the bytes of its type's default.
pub(crate) fn read(reader: &mut Reader<'_>, mut bytes: &mut [u8]) -> Result<(), Fault> {
    if bytes.len() <= MAX_WHOLE_BYTES {
        return reader.take(bytes.len()).map(|whole| bytes.copy_from_slice(whole));
    }
    while let len @ 1.. = reader.varint_u32()? as usize {
        let gap = reader.varint_u32()? as usize;
        let run = bytes.split_off_mut(..gap).and_then(|_| bytes.split_off_mut(..len));
        let run = run.ok_or(Fault::Invalid("a command is longer than its type"))?;
        run.copy_from_slice(reader.take(len)?);
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;
    use fp_math::Rng;

    #[test]
    fn any_command_comes_back_and_costs_at_most_five_bytes_a_change() {
        let mut rng = Rng::new(1);
        for _ in 0..300 {
            let default: Vec<_> = (0..rng.range(256..=4096_u32)).map(|at| at as u8 & 2).collect();
            let (mut command, changes) = (default.clone(), 1 << rng.range(0..12_u32));
            for _ in 0..changes {
                command[rng.range(0..default.len() as u32) as usize] = rng.next_u32() as u8;
            }
            let (mut out, mut bytes) = (Vec::new(), default.clone());
            write(&mut out, &command, &default);
            let cut = &out[..rng.range(0..out.len() as u32) as usize];
            assert_eq!(read(&mut Reader(cut), &mut bytes.clone()), Err(Fault::Incomplete));
            read(&mut Reader(&out), &mut bytes).unwrap();
            assert!(bytes == command && out.len() <= 5 * changes + 1);
        }
        assert!(matches!(read(&mut Reader(&[2, 0xff, 1]), &mut [0; 256]), Err(Fault::Invalid(_))));
    }
}
