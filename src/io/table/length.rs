//! A plain list that is too long for a table, told before its cells are made.

use super::TableReader;
use crate::io::array::{MAGIC, shape};
use crate::io::decode;
use crate::{Error, Result, limits};

const MOST: usize = 1 << limits::TABLE_BITS;

impl TableReader {
    /// Observations may be more numerous than weights, so this refuses only what cannot be those.
    pub(super) fn check_length(self, bytes: &[u8]) -> Result<()> {
        let too_long = if self.observations || bytes.len() <= MOST {
            false
        } else if bytes.starts_with(MAGIC) {
            let shape = shape(bytes)?;
            let entries: usize = shape.iter().product();
            match shape[..] {
                _ if entries <= MOST => false,
                [_] => self.bits == 0 && entries.is_power_of_two(),
                [_, _] => false,
                // Small images are observations.
                _ => entries / shape[0] > 2 * limits::TABLE_BITS,
            }
        } else {
            let text = decode(bytes);
            match text.trim().trim_matches(['[', ']']) {
                list if list.contains('\n') => self.are_too_many(list.lines()),
                list => self.are_too_many(list.split([',', ' '])),
            }
        };
        if too_long {
            let bits = limits::TABLE_BITS;
            return Err(Error::Limit(format!(
                "the table is past the limit of {bits} bits, or {MOST} weights; for a list of states, add --observations"
            )));
        }
        Ok(())
    }

    fn are_too_many<'a>(self, entries: impl Iterator<Item = &'a str>) -> bool {
        let (mut count, mut no_states, mut padded) = (0_usize, 0, false);
        for entry in entries
            .map(|entry| entry.trim_matches([' ', ',', '"']))
            .filter(|entry| !entry.is_empty())
        {
            if count > limits::FILE_ENTRIES
                || !entry.bytes().all(|byte| b"0123456789./eE+-".contains(&byte))
            {
                return false;
            }
            count += 1;
            no_states += usize::from(entry.bytes().any(|byte| (b'2'..=b'9').contains(&byte)));
            padded |= entry.starts_with("00") || entry.starts_with("01");
            if no_states > MOST {
                return true;
            }
        }
        // With no model to tell the bits, 2ⁿ bare numbers are weights.
        count > MOST && self.bits == 0 && count.is_power_of_two() && !padded
    }
}
