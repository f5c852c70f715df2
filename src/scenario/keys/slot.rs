//! Where a key lies within its table.

use crate::rules::Key;
use crate::scenario::spelling::find;

/// The way from a table down to one key, such as `tactics` and then `effect`. It is never empty.
#[derive(Clone, Debug)]
pub(crate) struct Slot(Vec<&'static Key>);

impl Slot {
    pub(crate) fn new(above: &[&'static Key], key: &'static Key) -> Self {
        Self([above, &[key]].concat())
    }

    /// The slot of every value under these keys.
    pub(crate) fn all(keys: &'static [Key]) -> Vec<Self> {
        keys.iter().flat_map(|key| Self(vec![key]).leaves()).collect()
    }

    /// The slot that a dotted path names, in any spelling.
    pub(crate) fn find(mut keys: &'static [Key], path: &str) -> Option<Self> {
        let step = |name| find(keys, name).inspect(|key| keys = key.children());
        path.split('.').map(step).collect::<Option<_>>().map(Self)
    }

    /// This slot, or those inside it if it is a table.
    pub(crate) fn leaves(self) -> Vec<Self> {
        match self.key().children() {
            [] => vec![self],
            children => children.iter().flat_map(|key| Self::new(&self.0, key).leaves()).collect(),
        }
    }

    pub(crate) fn keys(&self) -> &[&'static Key] {
        &self.0
    }

    pub(crate) fn key(&self) -> &'static Key {
        self.0[self.0.len() - 1]
    }

    pub(crate) fn path(&self) -> String {
        self.0.iter().map(|key| key.name).collect::<Vec<_>>().join(".")
    }

    pub(crate) fn is(&self, keys: &[&Key]) -> bool {
        self.0.iter().map(|key| key.name).eq(keys.iter().map(|key| key.name))
    }
}
