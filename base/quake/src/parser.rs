//! Reads a map's text. Each face may be in the standard form or in Valve's, with or without the
//! numbers that later games add, and Quake III's `brushDef` and `patchDef2` may stand among them.

use crate::alignment::Alignment;
use crate::geometry::Plane;
use crate::map::{Brush, Entity, Face, Game, Map, MapError, Patch};
use crate::scanner::Scanner;
use glam::{DVec2, DVec3};
use std::collections::BTreeMap;

/// The largest map file.
pub const MAX_MAP_BYTES: u64 = 32 << 20;
/// The most brushes in a map. Each section of a patch, of three by three points, counts as one.
pub const MAX_BRUSHES: usize = 32_768;
/// The most faces of one brush.
pub const MAX_FACES: usize = 128;
/// The most entities in a map.
pub const MAX_ENTITIES: usize = 8192;
const MAX_KEYS: usize = 256;
const MAX_NAME_BYTES: usize = 255;
const MAX_TEXTURES: usize = 2048;

const ROUND: [char; 2] = ['(', ')'];
const SQUARE: [char; 2] = ['[', ']'];

struct Parser<'a> {
    scanner: Scanner<'a>,
    game: Game,
    textures: BTreeMap<String, usize>,
    brushes: usize,
}

/// The game that TrenchBroom's first comment names.
fn game_in_header(text: &str) -> Game {
    match text.lines().take(4).find_map(|line| line.strip_prefix("// Game:")).map(str::trim) {
        Some("Quake 3") => Game::Quake3,
        Some("Quake 2") => Game::Quake2,
        _ => Game::Quake,
    }
}

impl Map {
    /// Reads a map whose lines end in `\n`.
    pub fn parse(text: &str) -> Result<Self, MapError> {
        let (scanner, game) = (Scanner::new(text), game_in_header(text));
        let mut parser = Parser { scanner, game, textures: BTreeMap::new(), brushes: 0 };
        if parser.scanner.peek() == Some('V') && text.contains("brushDef3") {
            return Err(parser.scanner.error("maps of Doom 3 and later games cannot be read"));
        }
        let mut entities = Vec::new();
        while entities.is_empty() || parser.scanner.peek().is_some() {
            parser.limit(entities.len() + 1, MAX_ENTITIES, "a map", "entities")?;
            entities.push(parser.entity()?);
        }
        let mut textures = vec![String::new(); parser.textures.len()];
        for (name, index) in parser.textures {
            textures[index] = name;
        }
        Ok(Self { game: parser.game, entities, textures })
    }
}

impl Parser<'_> {
    fn limit(&self, count: usize, most: usize, owner: &str, noun: &str) -> Result<(), MapError> {
        match count <= most {
            true => Ok(()),
            false => Err(self.scanner.error(format!("{owner} may have at most {most} {noun}"))),
        }
    }

    fn count_brushes(&mut self, count: usize) -> Result<(), MapError> {
        self.brushes += count;
        self.limit(self.brushes, MAX_BRUSHES, "a map", "brushes")
    }

    fn entity(&mut self) -> Result<Entity, MapError> {
        let mut entity = Entity { line: self.scanner.line(), ..Entity::default() };
        if !self.scanner.accept('{') {
            return Err(self.scanner.expected("`{`, which begins an entity of a Quake map"));
        }
        while !self.scanner.accept('}') {
            let line = self.scanner.line();
            if self.scanner.accept('{') {
                self.count_brushes(1)?;
                self.shape(&mut entity, line)?;
                continue;
            }
            if self.scanner.peek() != Some('"') {
                let what = format!("a key, a brush or the `}}` of line {}'s entity", entity.line);
                return Err(self.scanner.expected(&what));
            }
            let key = self.scanner.quoted("a key")?.trim().to_lowercase();
            if self.scanner.line() != line {
                return Err(MapError { line, cause: "a key has no value".to_owned() });
            }
            entity.keys.push((key, self.scanner.quoted("a value between quotes")?));
            self.limit(entity.keys.len(), MAX_KEYS, "an entity", "keys")?;
        }
        Ok(entity)
    }

    /// What follows the opening brace of a brush or a patch.
    fn shape(&mut self, entity: &mut Entity, line: usize) -> Result<(), MapError> {
        if !matches!(self.scanner.peek(), Some('b' | 'p')) {
            entity.brushes.push(self.brush(line, false)?);
            return Ok(());
        }
        self.game = Game::Quake3;
        let keyword = self.scanner.name("brushDef or patchDef2")?;
        if !["brushDef", "patchDef2"].contains(&keyword.as_str()) {
            let known = "only brushes, brushDef and patchDef2 can be read";
            return Err(self.scanner.error(format!("{known}, and this is {keyword:.24}")));
        }
        self.scanner.require('{')?;
        match keyword.as_str() {
            "brushDef" => entity.brushes.push(self.brush(line, true)?),
            _ => entity.patches.push(self.patch()?),
        }
        self.scanner.require('}')
    }

    fn brush(&mut self, line: usize, has_matrices: bool) -> Result<Brush, MapError> {
        let mut faces = Vec::new();
        while !self.scanner.accept('}') {
            if self.scanner.peek() != Some('(') {
                let what = format!("a face or the `}}` of line {line}'s brush");
                return Err(self.scanner.expected(&what));
            }
            self.limit(faces.len() + 1, MAX_FACES, "a brush", "faces")?;
            faces.extend(self.face(has_matrices)?);
        }
        Ok(Brush { line, faces })
    }

    fn texture(&mut self) -> Result<usize, MapError> {
        let name = self.scanner.name("the name of a texture")?.to_lowercase().replace('\\', "/");
        self.limit(name.len(), MAX_NAME_BYTES, "the name of a texture", "bytes")?;
        if name.starts_with("common/") {
            self.game = Game::Quake3;
        }
        let next = self.textures.len();
        let index = *self.textures.entry(name).or_insert(next);
        self.limit(index + 1, MAX_TEXTURES, "a map", "textures").map(|()| index)
    }

    /// None if the three points lie on a line.
    fn face(&mut self, has_matrix: bool) -> Result<Option<Face>, MapError> {
        let line = self.scanner.line();
        let mut points = [DVec3::ZERO; 3];
        for point in &mut points {
            *point = self.scanner.group(ROUND)?.into();
        }
        let plane = Plane::through(points);
        let normal = plane.map_or(DVec3::Z, |plane| plane.normal);
        let (texture, alignment);
        if has_matrix {
            self.scanner.require('(')?;
            let rows = [self.scanner.group(ROUND)?, self.scanner.group(ROUND)?];
            self.scanner.require(')')?;
            (texture, alignment) = (self.texture()?, Alignment::of_matrix(normal, rows));
        } else {
            texture = self.texture()?;
            alignment = self.alignment(normal).map_err(|error| match error.line == line {
                true => error,
                false => MapError { line, cause: "a face ends too soon".to_owned() },
            })?;
        }
        let [contents, flags, value] = match self.scanner.more_numbers()?.first_chunk() {
            Some(&numbers) => {
                self.game = self.game.max(Game::Quake2);
                numbers
            }
            None => [0.0; 3],
        };
        let (contents, flags) = (contents as i64 as u32, flags as i64 as u32);
        Ok(plane.map(|plane| Face { plane, texture, alignment, contents, flags, value }))
    }

    fn alignment(&mut self, normal: DVec3) -> Result<Alignment, MapError> {
        if self.scanner.peek() == Some('[') {
            let axes = [self.scanner.group(SQUARE)?, self.scanner.group(SQUARE)?];
            let [_, scale @ ..] = self.scanner.numbers::<3>()?;
            Ok(Alignment::valve(axes, scale))
        } else {
            let [u, v, degrees, scale @ ..] = self.scanner.numbers::<5>()?;
            Ok(Alignment::standard(normal, [u, v], degrees, scale))
        }
    }

    fn patch(&mut self) -> Result<Patch, MapError> {
        let texture = self.texture()?;
        let [rows, columns, ..] = self.scanner.group::<5>(ROUND)?.map(|number| number as usize);
        if [rows, columns].iter().any(|count| count % 2 == 0 || !(3..100).contains(count)) {
            return Err(self
                .scanner
                .error("a patch's sides need an odd number of points, 3 to 99"));
        }
        self.count_brushes((rows / 2) * (columns / 2) - 1)?;
        let mut patch = Patch { texture, rows: vec![Vec::new(); rows] };
        self.scanner.require('(')?;
        for row in &mut patch.rows {
            self.scanner.require('(')?;
            for _ in 0..columns {
                let [x, y, z, u, v] = self.scanner.group(ROUND)?;
                row.push((DVec3::new(x, y, z), DVec2::new(u, v)));
            }
            self.scanner.require(')')?;
        }
        self.scanner.require(')')?;
        self.scanner.require('}').map(|()| patch)
    }
}
