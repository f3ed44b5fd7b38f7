//! The part of a straight step that lies within a simple shape.

use glam::DVec3;

/// The fractions of a step at which it goes in and comes out, from 0 to 1.
pub(super) type Span = (f64, f64);

pub(super) const WHOLE_STEP: Span = (0.0, 1.0);

/// The part of `span` in which a value that goes from `from` to `to` is at most zero.
pub(super) fn while_below(span: Span, from: f64, to: f64) -> Option<Span> {
    let (mut opens, mut closes) = span;
    if from > 0.0 && to > 0.0 {
        return None;
    }
    if from > 0.0 {
        opens = opens.max(from / (from - to));
    } else if to > 0.0 {
        closes = closes.min(from / (from - to));
    }
    (opens <= closes).then_some((opens, closes))
}

/// The part of `span` in which a value that goes from `from` to `to` is within `half` of zero.
pub(super) fn while_within(span: Span, from: f64, to: f64, half: f64) -> Option<Span> {
    let span = while_below(span, from - half, to - half)?;
    while_below(span, -from - half, -to - half)
}

pub(super) fn box_span(from: DVec3, to: DVec3, size: DVec3) -> Option<Span> {
    let mut span = WHOLE_STEP;
    for axis in 0..3 {
        span = while_within(span, from[axis], to[axis], size[axis] / 2.0)?;
    }
    Some(span)
}

pub(super) fn cylinder_span(from: DVec3, to: DVec3, radius: f64, height: f64) -> Option<Span> {
    let from_above = ball_span(from.with_y(0.0), (to - from).with_y(0.0), radius)?;
    while_within(from_above, from.y, to.y, height / 2.0)
}

pub(super) fn capsule_span(from: DVec3, to: DVec3, radius: f64, height: f64) -> Option<Span> {
    let shaft = height - 2.0 * radius;
    let to_end = DVec3::Y * shaft / 2.0;
    let parts = [
        cylinder_span(from, to, radius, shaft),
        ball_span(from - to_end, to - from, radius),
        ball_span(from + to_end, to - from, radius),
    ];
    // A capsule is convex, so the spans of its parts leave no gap.
    parts.into_iter().flatten().reduce(|span, other| (span.0.min(other.0), span.1.max(other.1)))
}

/// The part of the step `start + t * travel` that lies within `radius` of the origin.
#[inline]
pub fn ball_span(start: DVec3, travel: DVec3, radius: f64) -> Option<Span> {
    let excess = start.length_squared() - radius * radius;
    let (length_squared, closing) = (travel.length_squared(), -start.dot(travel));
    if length_squared == 0.0 {
        return (excess <= 0.0).then_some((0.0, 1.0));
    }
    let discriminant = closing * closing - length_squared * excess;
    if discriminant < 0.0 || (excess > 0.0 && closing <= 0.0) {
        return None;
    }
    let far_root = closing + discriminant.sqrt();
    // This form of the near root keeps its precision when the step is tiny.
    let enters = if excess <= 0.0 { 0.0 } else { excess / far_root };
    (enters <= 1.0).then(|| (enters, (far_root / length_squared).clamp(enters, 1.0)))
}
