//! Which of the items that a vehicle may carry a course allows.

/// The items that a run may carry or use. Names are compared in any letter case.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub enum AllowedItems {
    /// Every item that the vehicle has.
    #[default]
    All,
    /// Only these, which may be none.
    Only(Vec<String>),
}

impl AllowedItems {
    /// Whether a run may carry or use that item.
    pub fn allows(&self, item: &str) -> bool {
        match self {
            Self::All => true,
            Self::Only(items) => items.iter().any(|allowed| allowed.eq_ignore_ascii_case(item)),
        }
    }
}
