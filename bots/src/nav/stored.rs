//! A baked mesh as plain data, which spares the next load of its arena the bake.

use super::Navmesh;
use super::crossing::Crossing;
use super::gate::Passage;
use super::polygon::Polygon;
use serde::{Deserialize, Serialize};

/// All that a bake finds. It is valid only for the world and the program that made it.
#[derive(Debug, Serialize, Deserialize)]
pub struct StoredMesh {
    polygons: Vec<Polygon>,
    crossings: Vec<Crossing>,
    passages: Vec<Passage>,
}

impl From<&Navmesh> for StoredMesh {
    fn from(mesh: &Navmesh) -> Self {
        Self {
            polygons: mesh.polygons.clone(),
            crossings: mesh.crossings.clone(),
            passages: mesh.passages.clone(),
        }
    }
}

impl From<StoredMesh> for Navmesh {
    fn from(StoredMesh { polygons, crossings, passages }: StoredMesh) -> Self {
        let mut mesh = Self::of(polygons, crossings);
        mesh.passages = passages;
        mesh.index_islands();
        mesh.scatter_spots();
        mesh
    }
}
