//! Reading numbers out of a file's buffers.

use super::Result;
use super::document::File;
use gltf::Accessor;
use gltf::accessor::{DataType, Item, Iter};

/// This is enough for about two million triangles with textures.
const MAX_NUMBERS: usize = 48_000_000;

/// The items of an accessor, which must be of the type `T`.
pub fn read<T: Item>(file: &File, accessor: &Accessor) -> Result<Vec<T>> {
    let count = accessor.count();
    let numbers = count.saturating_mul(accessor.dimensions().multiplicity());
    file.numbers_read.set(file.numbers_read.get().saturating_add(numbers));
    if file.numbers_read.get() > MAX_NUMBERS {
        let most = MAX_NUMBERS / 1_000_000;
        return Err(format!("its meshes and clips hold more than {most} million numbers"));
    }
    file.allowance.iter().try_for_each(|allowance| allowance.spend(4 * numbers as u64))?;
    let fault = || format!("it is damaged or cut short at accessor {}", accessor.index());
    if accessor.size() != size_of::<T>() {
        return Err(fault());
    } else if count == 0 || (accessor.view().is_none() && accessor.sparse().is_none()) {
        return Ok((0..count).map(|_| T::zero()).collect());
    }
    let items = Iter::new(accessor.clone(), |it| file.buffers.get(it.index()).map(Vec::as_slice));
    Ok(items.ok_or_else(fault)?.take(count).collect())
}

/// Vectors of any type of number, as a quantised file has them.
pub fn vectors<const N: usize>(file: &File, accessor: &Accessor) -> Result<Vec<[f32; N]>>
where
    [i8; N]: Item,
    [u8; N]: Item,
    [i16; N]: Item,
    [u16; N]: Item,
    [f32; N]: Item,
{
    fn scaled<T: Into<f32>, const N: usize>(
        file: &File,
        accessor: &Accessor,
        most: T,
    ) -> Result<Vec<[f32; N]>>
    where
        [T; N]: Item,
    {
        let unit = if accessor.normalized() { most.into() } else { 1.0 };
        let items = read::<[T; N]>(file, accessor)?;
        Ok(items.into_iter().map(|item| item.map(|part| part.into() / unit)).collect())
    }
    match accessor.data_type() {
        DataType::I8 => scaled(file, accessor, i8::MAX),
        DataType::U8 => scaled(file, accessor, u8::MAX),
        DataType::I16 => scaled(file, accessor, i16::MAX),
        DataType::U16 => scaled(file, accessor, u16::MAX),
        DataType::U32 | DataType::F32 => read::<[f32; N]>(file, accessor),
    }
}

pub fn indices(file: &File, accessor: &Accessor) -> Result<Vec<u32>> {
    Ok(match accessor.data_type() {
        DataType::U8 => read::<u8>(file, accessor)?.into_iter().map(u32::from).collect(),
        DataType::U16 => read::<u16>(file, accessor)?.into_iter().map(u32::from).collect(),
        _ => read(file, accessor)?,
    })
}
