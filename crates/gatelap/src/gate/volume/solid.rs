//! One solid of a volume, and where it lies.

use glam::{DAffine3, DMat3, DVec3};

use super::form::{Form, LARGEST};
use super::hull::Hull;
use super::lines::{self, Lines};
use super::polygon::Polygon;
use super::span::{self, Span};

/// Axes that enclose less than this share of the cube of the longest are taken to lie in one plane.
const FLATTEST: f64 = 1e-9;

/// A form, placed in a [`Volume`](super::Volume).
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Solid {
    /// Its shape and size.
    pub form: Form,
    /// From the gate's centre to the form's origin.
    pub offset: DVec3,
    /// Where the form's X, Y and Z axes point. They may turn, stretch, shear and mirror it.
    pub axes: DMat3,
}

impl Solid {
    /// The form, unturned at the gate's centre.
    pub fn new(form: Form) -> Self {
        Self { form, offset: DVec3::ZERO, axes: DMat3::IDENTITY }
    }

    /// The solid as that transform moves, turns and scales it. A scale goes into the form's sizes
    /// where it can, so that they stay in metres.
    #[must_use]
    pub fn transformed(self, transform: DAffine3) -> Self {
        let offset = transform.transform_point3(self.offset);
        let axes = transform.matrix3 * self.axes;
        let scale = DVec3::new(axes.x_axis.length(), axes.y_axis.length(), axes.z_axis.length());
        let without = |scale: DVec3| axes * DMat3::from_diagonal(scale.recip());
        match self.form {
            Form::Hull { points } => {
                let points = points.iter().map(|&point| axes * point).collect();
                Self { form: Form::Hull { points }, offset, axes: DMat3::IDENTITY }
            }
            Form::Box { size } => {
                Self { form: Form::Box { size: size * scale }, offset, axes: without(scale) }
            }
            Form::HalfSpace => Self { form: Form::HalfSpace, offset, axes: without(scale) },
            form => {
                let form = form.with_lengths(|length| length * scale.x);
                Self { form, offset, axes: without(DVec3::splat(scale.x)) }
            }
        }
    }

    /// The solid with its lengths to the millimetre and its axes to six decimals, so that an
    /// engine's single precision leaves no trace.
    #[must_use]
    pub fn rounded(self) -> Self {
        // Adding zero turns -0.0 into 0.0.
        let to_millimetre = |metres: f64| (metres * 1e3).round() / 1e3 + 0.0;
        let axes = self.axes.to_cols_array().map(|part| (part * 1e6).round() / 1e6 + 0.0);
        Self {
            form: self.form.with_lengths(to_millimetre),
            offset: self.offset.map(to_millimetre),
            axes: DMat3::from_cols_array(&axes),
        }
    }

    /// The lowest and the highest corner of an unturned box that holds it. For a half-space, that
    /// is the part which is drawn.
    pub fn bounds(&self) -> [DVec3; 2] {
        let mut lowest = DVec3::INFINITY;
        let mut highest = DVec3::NEG_INFINITY;
        for corner in self.form.corners() {
            lowest = lowest.min(self.place(corner));
            highest = highest.max(self.place(corner));
        }
        [lowest, highest]
    }

    fn place(&self, point: DVec3) -> DVec3 {
        self.offset + self.axes * point
    }
}

/// A solid that is known to be valid, and is ready to be swept.
#[derive(Debug)]
pub(super) struct Body {
    solid: Solid,
    inverse_axes: DMat3,
    bounds: [DVec3; 2],
    hull: Option<Hull>,
}

impl Body {
    pub fn new(solid: Solid) -> Result<Self, String> {
        let longest = longest_stretch(solid.axes);
        if !(longest <= LARGEST && solid.axes.determinant().abs() > FLATTEST * longest.powi(3)) {
            return Err("its axes must be three directions that do not lie in one plane".into());
        }
        if !solid.offset.abs().cmple(DVec3::splat(LARGEST)).all() {
            return Err(format!("its offset must be three numbers of metres, up to {LARGEST}"));
        }
        if let Some(fault) = solid.form.fault() {
            return Err(fault);
        }
        let mut hull = None;
        if let Form::Hull { points } = &solid.form {
            hull = Some(Hull::of(points).ok_or("a hull's points must not all lie in one plane")?);
        }
        // A hull's corners are rounded, by up to half a millimetre along each axis.
        let spare = DVec3::splat(if hull.is_some() { 0.001 * longest } else { 0.0 });
        let [lowest, highest] = solid.bounds();
        let bounds = [lowest - spare, highest + spare];
        Ok(Self { inverse_axes: solid.axes.inverse(), bounds, hull, solid })
    }

    pub fn solid(&self) -> &Solid {
        &self.solid
    }

    /// No part of it is further than this from the gate's centre.
    pub fn reach(&self) -> f64 {
        let solid = &self.solid;
        let furthest_corner = solid.form.corners().into_iter().map(|it| solid.place(it).length());
        let by_corners = furthest_corner.fold(0.0, f64::max);
        let own_reach = match solid.form {
            Form::Sphere { radius } => radius,
            Form::Capsule { height, .. } => height / 2.0,
            Form::Cylinder { radius, height } => (radius * radius + height * height / 4.0).sqrt(),
            _ => return by_corners,
        };
        by_corners.min(solid.offset.length() + own_reach * longest_stretch(solid.axes))
    }

    /// A transform keeps a step straight and keeps its fractions, so each form is swept unturned.
    pub fn span(&self, from: DVec3, to: DVec3, after: f64) -> Option<Span> {
        let from = self.own(from);
        let to = self.own(to);
        let span = match self.solid.form {
            Form::Box { size } => span::box_span(from, to, size),
            Form::Sphere { radius } => span::ball_span(from, to - from, radius),
            Form::Capsule { radius, height } => span::capsule_span(from, to, radius, height),
            Form::Cylinder { radius, height } => span::cylinder_span(from, to, radius, height),
            Form::Hull { .. } => self.hull().span(from, to),
            Form::Polygon { ref points, height } => {
                Polygon { points, height }.span(from, to, after)
            }
            Form::HalfSpace => span::while_below(span::WHOLE_STEP, from.y, to.y),
        };
        let (opens, closes) = span?;
        (closes >= after).then_some((opens, closes))
    }

    pub fn nearest(&self, point: DVec3) -> DVec3 {
        let own = self.own(point);
        let on_axis = |length: f64| DVec3::Y * own.y.clamp(-length / 2.0, length / 2.0);
        let nearest = match self.solid.form {
            Form::Box { size } => own.max(-size / 2.0).min(size / 2.0),
            Form::Sphere { radius } => own.clamp_length_max(radius),
            Form::Capsule { radius, height } => {
                let on_shaft = on_axis(height - 2.0 * radius);
                on_shaft + (own - on_shaft).clamp_length_max(radius)
            }
            Form::Cylinder { radius, height } => {
                on_axis(height) + own.with_y(0.0).clamp_length_max(radius)
            }
            Form::Hull { .. } => self.hull().nearest(own),
            Form::Polygon { ref points, height } => Polygon { points, height }.nearest(own),
            Form::HalfSpace => own.with_y(own.y.min(0.0)),
        };
        if nearest == own { point } else { self.solid.place(nearest) }
    }

    pub fn room(&self, point: DVec3) -> f64 {
        if self.solid.form == Form::HalfSpace {
            return self.own(point).y / self.inverse_axes.row(1).length();
        }
        let [lowest, highest] = self.bounds;
        point.distance(point.max(lowest).min(highest))
    }

    pub fn lines(&self) -> Lines {
        let lines = match self.solid.form {
            Form::Box { size } => lines::of_box(size),
            Form::Sphere { radius } => lines::of_capsule(radius, 2.0 * radius),
            Form::Capsule { radius, height } => lines::of_capsule(radius, height),
            Form::Cylinder { radius, height } => lines::of_cylinder(radius, height),
            Form::Hull { .. } => self.hull().lines(),
            Form::Polygon { ref points, height } => lines::of_polygon(&Polygon { points, height }),
            Form::HalfSpace => lines::of_half_space(),
        };
        lines.into_iter().map(|line| line.map(|end| self.solid.place(end))).collect()
    }

    /// A point of the volume's space, in the form's.
    fn own(&self, point: DVec3) -> DVec3 {
        self.inverse_axes * (point - self.solid.offset)
    }

    fn hull(&self) -> &Hull {
        self.hull.as_ref().expect("a hull's faces are found when its body is made")
    }
}

/// No direction is lengthened by more than this. It is exact for axes at right angles.
fn longest_stretch(axes: DMat3) -> f64 {
    let products = (axes.transpose() * axes).abs();
    (products * DVec3::ONE).max_element().sqrt()
}
