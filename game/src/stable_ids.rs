//! Ids that depend only on a name, so that a file which is generated again is the same file.

use crate::bytes::hash_of;
use fyrox::core::uuid::{Builder, Uuid};
use std::collections::BTreeMap;

/// An id that depends only on `name`.
pub fn id_for(name: &str) -> Uuid {
    let hash = hash_of(name.as_bytes());
    Builder::from_random_bytes(std::array::from_fn(|index| hash[index])).into_uuid()
}

/// Replaces the random ids of the nodes in a scene's `text`, and those of its `embedded` resources,
/// by ids that depend on `name`.
pub fn with_stable_ids(text: &str, name: &str, embedded: &[Uuid]) -> String {
    const ID: &str = "<uuid:";
    let parts: Vec<&str> = text.split(ID).collect();
    let ids = parts.windows(2).filter_map(|pair| Some((pair[0], pair[1].split_once('>')?.0)));
    let nodes = ids.filter(|(before, _)| before.ends_with("InstanceId")).map(|(_, id)| id.into());
    let mut numbers: BTreeMap<String, u32> = BTreeMap::new();
    for (id, number) in nodes.chain(embedded.iter().map(Uuid::to_string)).zip(0..) {
        numbers.entry(id).or_insert(number);
    }
    let stable = |part: &str| {
        let (id, rest) = part.split_once('>')?;
        Some(format!("{}>{rest}", id_for(&format!("{name}#{}", numbers.get(id)?))))
    };
    let parts = parts.into_iter().map(|part| stable(part).unwrap_or_else(|| part.to_owned()));
    parts.collect::<Vec<_>>().join(ID)
}
