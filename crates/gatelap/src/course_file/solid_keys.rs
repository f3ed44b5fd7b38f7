//! The keys of a volume's solids. Their comments are also the descriptions in the JSON Schema.

use glam::{DMat3, DVec2, DVec3};
use serde::Deserialize;

use super::values::Point;
use super::write::{number, point, quoted};
use crate::{CourseError, Form, Solid, Volume};

const SHAPES: &str = "box, sphere, capsule, cylinder, hull, polygon or half_space";

/// One solid of a volume.
#[derive(Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
pub(super) struct SolidKeys {
    /// "box", "sphere", "capsule", "cylinder", "hull", "polygon" or "half_space".
    shape: String,
    /// A box's full length along each of its axes.
    size: Option<Point>,
    /// For a sphere, a capsule or a cylinder.
    radius: Option<f64>,
    /// The full height of a capsule, a cylinder or a polygon.
    height: Option<f64>,
    /// A hull's points as [x, y, z], or a polygon's corners in order as [x, z].
    points: Option<Vec<Vec<f64>>>,
    /// From the gate's position to the solid's origin. Default: [0, 0, 0].
    offset: Option<Point>,
    /// Where the solid's X, Y and Z axes point. Default: [[1, 0, 0], [0, 1, 0], [0, 0, 1]].
    axes: Option<Vec<Point>>,
}

pub(super) fn read(solids: &[SolidKeys]) -> Result<Volume, CourseError> {
    let mut read = Vec::with_capacity(solids.len());
    for (index, keys) in solids.iter().enumerate() {
        let blame = |cause| CourseError::at("solids", format!("solid {index}: {cause}"));
        read.push(keys.solid().map_err(blame)?);
    }
    Volume::new(read)
}

impl SolidKeys {
    fn solid(&self) -> Result<Solid, String> {
        let mut solid = Solid::new(self.form()?);
        let used = form_keys(&solid.form);
        let given = [
            ("size", self.size.is_some()),
            ("radius", self.radius.is_some()),
            ("height", self.height.is_some()),
            ("points", self.points.is_some()),
        ];
        for (key, is_given) in given {
            if is_given && !used.iter().any(|(name, _)| *name == key) {
                return Err(format!("a {} has no {key}", solid.form.name()));
            }
        }
        solid.offset = self.offset.map_or(DVec3::ZERO, DVec3::from);
        solid.axes = match self.axes.as_deref() {
            None => DMat3::IDENTITY,
            Some(&[x, y, z]) => DMat3::from_cols(x.into(), y.into(), z.into()),
            Some(_) => return Err("axes must be three directions".to_owned()),
        };
        Ok(solid)
    }

    fn form(&self) -> Result<Form, String> {
        let name = self.shape.to_lowercase();
        let lacks = |key: &str| format!("a {name} needs its {key}");
        let radius = || self.radius.ok_or_else(|| lacks("radius"));
        let height = || self.height.ok_or_else(|| lacks("height"));
        Ok(match name.as_str() {
            "box" => Form::Box { size: self.size.ok_or_else(|| lacks("size"))?.into() },
            "sphere" => Form::Sphere { radius: radius()? },
            "capsule" => Form::Capsule { radius: radius()?, height: height()? },
            "cylinder" => Form::Cylinder { radius: radius()?, height: height()? },
            "hull" => Form::Hull { points: self.points(DVec3::from_array, "[x, y, z]")? },
            "polygon" => {
                let points = self.points(DVec2::from_array, "[x, z]")?;
                Form::Polygon { points, height: height()? }
            }
            "half_space" => Form::HalfSpace,
            _ => return Err(format!("shape is {:?}; use {SHAPES}", self.shape)),
        })
    }

    fn points<const N: usize, P>(
        &self,
        make: fn([f64; N]) -> P,
        pattern: &str,
    ) -> Result<Vec<P>, String> {
        let mut points = Vec::new();
        for numbers in self.points.iter().flatten() {
            let Ok(numbers) = numbers.as_slice().try_into() else {
                return Err(format!("each of its points must be {pattern}"));
            };
            points.push(make(numbers));
        }
        Ok(points)
    }
}

/// The value of `solids`, on one line.
pub(super) fn write(volume: &Volume) -> String {
    list(volume.solids().map(write_solid))
}

fn write_solid(solid: &Solid) -> String {
    let mut keys = vec![("shape", quoted(solid.form.name()))];
    keys.extend(form_keys(&solid.form));
    if solid.offset != DVec3::ZERO {
        keys.push(("offset", point(solid.offset)));
    }
    if solid.axes != DMat3::IDENTITY {
        keys.push(("axes", list((0..3).map(|axis| point(solid.axes.col(axis))))));
    }
    let pairs: Vec<_> = keys.iter().map(|(key, value)| format!("{key} = {value}")).collect();
    format!("{{ {} }}", pairs.join(", "))
}

fn form_keys(form: &Form) -> Vec<(&'static str, String)> {
    match form {
        Form::Box { size } => vec![("size", point(*size))],
        Form::Sphere { radius } => vec![("radius", number(*radius))],
        Form::Capsule { radius, height } | Form::Cylinder { radius, height } => {
            vec![("radius", number(*radius)), ("height", number(*height))]
        }
        Form::Hull { points } => vec![("points", list(points.iter().copied().map(point)))],
        Form::Polygon { points, height } => {
            let corners = points.iter().map(|corner| list(corner.to_array().map(number)));
            vec![("points", list(corners)), ("height", number(*height))]
        }
        Form::HalfSpace => Vec::new(),
    }
}

fn list(items: impl IntoIterator<Item = String>) -> String {
    format!("[{}]", Vec::from_iter(items).join(", "))
}
