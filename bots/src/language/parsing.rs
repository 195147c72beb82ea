//! Reads and writes a registered word as serde would a variant of an enum. The parser then reports
//! a mistake in it exactly as it reports one in a built-in word.

use super::dictionary::Dictionary;
use super::registered::{Parameter, Registered};
use super::variants::Variants;
use super::words::Words;
use fyrox_core::reflect::prelude::*;
use serde::de::value::{EnumAccessDeserializer, StringDeserializer};
use serde::de::{self, DeserializeSeed, EnumAccess, MapAccess, VariantAccess, Visitor};
use serde::ser::SerializeStructVariant;
use serde::{Deserializer, Serialize, Serializer};
use std::collections::BTreeSet;
use std::fmt;
use std::marker::PhantomData;
use std::sync::{Mutex, PoisonError};

/// A set of words with a derived parser for its built-in ones.
pub(super) trait BuiltIn: Words {
    fn read<'de, D: Deserializer<'de>>(from: D) -> Result<Self, D::Error>;
}

/// Reads a built-in word, or one of the dictionary that is in use.
pub(super) fn read<'de, W: BuiltIn, D: Deserializer<'de>>(from: D) -> Result<W, D::Error> {
    from.deserialize_enum(W::TITLE, W::NAMES, WordReader(PhantomData))
}

struct WordReader<W>(PhantomData<W>);

impl<'de, W: BuiltIn> Visitor<'de> for WordReader<W> {
    type Value = W;

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "enum {}", W::TITLE)
    }

    fn visit_enum<A: EnumAccess<'de>>(self, data: A) -> Result<W, A::Error> {
        let (name, rest) = data.variant_seed(NameReader)?;
        if W::NAMES.contains(&name.as_str()) {
            return W::read(EnumAccessDeserializer::new(AlreadyNamed { name, rest }));
        }
        let dictionary = Dictionary::in_use();
        let unknown = || de::Error::unknown_variant(&name, interned(dictionary.names::<W>()));
        let word = dictionary.registered::<W>().find(|word| word.name() == name);
        let word = word.cloned().ok_or_else(unknown)?;
        let word = if word.parameters().is_empty() {
            rest.unit_variant()?;
            word
        } else {
            rest.struct_variant(&[], ParameterReader(word))?
        };
        W::holding(word).ok_or_else(unknown)
    }
}

/// Reads the name of a variant or of a field.
struct NameReader;

impl<'de> DeserializeSeed<'de> for NameReader {
    type Value = String;

    fn deserialize<D: Deserializer<'de>>(self, from: D) -> Result<String, D::Error> {
        from.deserialize_identifier(self)
    }
}

impl Visitor<'_> for NameReader {
    type Value = String;

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("a name")
    }

    fn visit_str<E: de::Error>(self, name: &str) -> Result<String, E> {
        Ok(name.to_owned())
    }
}

/// Hands a variant whose name has been read on to the derived parser.
struct AlreadyNamed<A> {
    name: String,
    rest: A,
}

impl<'de, A: VariantAccess<'de>> EnumAccess<'de> for AlreadyNamed<A> {
    type Error = A::Error;
    type Variant = A;

    fn variant_seed<S: DeserializeSeed<'de>>(self, seed: S) -> Result<(S::Value, A), A::Error> {
        Ok((seed.deserialize(StringDeserializer::<A::Error>::new(self.name))?, self.rest))
    }
}

/// Overwrites each parameter of a word's example with the value that the file gives.
struct ParameterReader(Registered);

impl<'de> Visitor<'de> for ParameterReader {
    type Value = Registered;

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "the parameters of {}", self.0.name())
    }

    fn visit_map<A: MapAccess<'de>>(mut self, mut map: A) -> Result<Registered, A::Error> {
        let names: Vec<_> = self.0.parameters().iter().map(|parameter| parameter.name).collect();
        let mut missing = names.clone();
        while let Some(name) = map.next_key_seed(NameReader)? {
            let Some(index) = names.iter().position(|known| *known == name) else {
                return Err(de::Error::unknown_field(&name, interned(names)));
            };
            if !missing.contains(&names[index]) {
                return Err(de::Error::duplicate_field(names[index]));
            }
            missing.retain(|known| *known != name);
            let parameter = &self.0.parameters()[index];
            let field = self.0.fields_mut().swap_remove(index);
            read_value(&mut map, parameter, field.value.field_value_as_reflect_mut())?;
        }
        match missing.first() {
            Some(name) => Err(de::Error::missing_field(name)),
            None => Ok(self.0),
        }
    }
}

fn read_value<'de, A: MapAccess<'de>>(
    map: &mut A,
    parameter: &Parameter,
    value: &mut dyn Reflect,
) -> Result<(), A::Error> {
    let old = value.as_any_raw();
    let new: Box<dyn Reflect> = if let Some(variants) = (parameter.variants)(value) {
        map.next_value_seed(ChoiceReader { title: value.type_name(), variants })?
    } else if old.is::<f32>() {
        Box::new(map.next_value::<f32>()?)
    } else if old.is::<u32>() {
        Box::new(map.next_value::<u32>()?)
    } else if old.is::<bool>() {
        Box::new(map.next_value::<bool>()?)
    } else {
        Box::new(map.next_value::<String>()?)
    };
    value.set(new).map(drop).map_err(|_| de::Error::custom("this value has the wrong type"))
}

/// Reads a variant of an enum without fields.
struct ChoiceReader {
    title: &'static str,
    variants: Variants,
}

impl<'de> DeserializeSeed<'de> for ChoiceReader {
    type Value = Box<dyn Reflect>;

    fn deserialize<D: Deserializer<'de>>(self, from: D) -> Result<Self::Value, D::Error> {
        from.deserialize_enum(self.title.rsplit("::").next().unwrap_or_default(), &[], self)
    }
}

impl<'de> Visitor<'de> for ChoiceReader {
    type Value = Box<dyn Reflect>;

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "enum {}", self.title)
    }

    fn visit_enum<A: EnumAccess<'de>>(self, data: A) -> Result<Self::Value, A::Error> {
        let (name, rest) = data.variant_seed(NameReader)?;
        let names = self.variants.all.iter().map(|variant| variant.name).collect();
        let Some(variant) = self.variants.all.into_iter().find(|it| it.name == name) else {
            return Err(de::Error::unknown_variant(&name, interned(names)));
        };
        rest.unit_variant()?;
        Ok(variant.example)
    }
}

/// Serde's errors hold a list of names only if it lasts for ever. Each list is leaked only once.
fn interned(names: Vec<&'static str>) -> &'static [&'static str] {
    static LISTS: Mutex<BTreeSet<&[&str]>> = Mutex::new(BTreeSet::new());
    let mut lists = LISTS.lock().unwrap_or_else(PoisonError::into_inner);
    if let Some(&known) = lists.get(&names[..]) {
        return known;
    }
    let leaked: &[&str] = names.leak();
    lists.insert(leaked);
    leaked
}

pub(super) fn write<S: Serializer>(word: &Registered, to: S) -> Result<S::Ok, S::Error> {
    let parameters = word.parameters();
    if parameters.is_empty() {
        return to.serialize_unit_variant(word.set, 0, word.name());
    }
    let mut variant = to.serialize_struct_variant(word.set, 0, word.name(), parameters.len())?;
    for (parameter, field) in parameters.iter().zip(word.fields()) {
        let value = field.value.field_value_as_reflect();
        variant.serialize_field(parameter.name, &ValueWriter { parameter, value })?;
    }
    variant.end()
}

struct ValueWriter<'a> {
    parameter: &'a Parameter,
    value: &'a dyn Reflect,
}

impl Serialize for ValueWriter<'_> {
    fn serialize<S: Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        let value = self.value.as_any_raw();
        if let Some(Variants { all, chosen }) = (self.parameter.variants)(self.value) {
            to.serialize_unit_variant(self.parameter.name, chosen as u32, all[chosen].name)
        } else if let Some(number) = value.downcast_ref::<f32>() {
            number.serialize(to)
        } else if let Some(count) = value.downcast_ref::<u32>() {
            count.serialize(to)
        } else if let Some(flag) = value.downcast_ref::<bool>() {
            flag.serialize(to)
        } else {
            to.serialize_str(value.downcast_ref::<String>().map_or("", String::as_str))
        }
    }
}
