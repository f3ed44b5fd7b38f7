//! The island for scripts: its ground, what stands on it, and its sounds.

use std::sync::LazyLock;

use gatelap_lab::{Obstacle, ObstacleKind};
use gatelap_sim::v1::MoverKind;
use gatelap_sim::wayfinder;
use glam::{DVec2, DVec3, Vec3Swizzles};
use godot::classes::audio_stream_wav::{Format, LoopMode};
use godot::classes::{ArrayMesh, AudioStreamWav, Image, image};
use godot::prelude::*;
use island::{ground_map, places};

use crate::mesh_kit::Surface;
use crate::{exact, vector};

/// Cells along the side of one piece of the ground.
const PIECE: usize = 96;
/// The sea hides whatever lies deeper.
const DEEPEST_DRAWN: f64 = -4.5;

/// The ground is drawn as rock where it is steeper than this, less so much for each metre of height.
const ROCK_SLANT: (f64, f64) = (0.19, 0.002);
/// It is drawn as sand below this height, and as a path within this distance of one.
const SAND_HEIGHT: f64 = 1.4;
const PATH_REACH: f64 = 1.6;
const SQUARE_REACH: f64 = 10.0;

static UNSHADED: LazyLock<Vec<u8>> = LazyLock::new(|| ground_map::paint_unshaded(island::get()));

fn picture(format: image::Format, bytes: Vec<u8>) -> Option<Gd<Image>> {
    let side = ground_map::SIZE as i32;
    Image::create_from_data(side, side, false, format, &bytes.into())
}

fn standing(place: DVec2) -> Vector3 {
    let (floor, _) = island::get().world.footing(DVec3::new(place.x, f64::MAX, place.y));
    vector(DVec3::new(place.x, floor, place.y))
}

/// Facts about the island.
#[derive(GodotClass)]
#[class(no_init, base = RefCounted)]
struct Island;

#[godot_api]
impl Island {
    /// The point of the ground, the sea bed or the pier at that x and z.
    #[func]
    fn ground(x: f64, z: f64) -> Vector3 {
        standing(DVec2::new(x, z))
    }

    /// `beach`, `village`, `windmill`, `meadow`, `lagoon`, `pier`, `pier_end`, `sandbar`, `summit` or `lighthouse`.
    #[func]
    fn place(name: StringName) -> Vector3 {
        let Some(&(_, place)) = places::NAMED.iter().find(|(known, _)| name == *known) else {
            godot_error!("The island has no place named {name}.");
            return Vector3::ZERO;
        };
        standing(place)
    }

    /// Metres to the middle of the nearest path.
    #[func]
    fn distance_to_path(point: Vector3) -> f64 {
        places::distance_to_path(exact(point).xz())
    }

    /// The corners of each footpath.
    #[func]
    fn paths() -> Array<PackedVector3Array> {
        places::PATHS
            .iter()
            .map(|path| path.iter().map(|&it| standing(it)).collect::<PackedVector3Array>())
            .collect()
    }

    /// What someone at that point stands on: `water`, `wood`, `path`, `rock`, `sand` or `grass`.
    #[func]
    fn surface(point: Vector3) -> StringName {
        let point = exact(point);
        let world = &island::get().world;
        let (height, rise) = world.terrain().surface(point.xz());
        let slant = 1.0 - 1.0 / (1.0 + rise.length_squared()).sqrt();
        let is_on_path = places::distance_to_path(point.xz()) < PATH_REACH
            || point.xz().distance(places::VILLAGE) < SQUARE_REACH;
        let surface = if world.footing(point).0 > height {
            "wood"
        } else if height < world.water() {
            "water"
        } else if is_on_path {
            "path"
        } else if slant > ROCK_SLANT.0 - ROCK_SLANT.1 * height {
            "rock"
        } else if height < SAND_HEIGHT {
            "sand"
        } else {
            "grass"
        };
        surface.into()
    }

    /// Whether someone on foot can be there.
    #[func]
    fn can_stand(point: Vector3) -> bool {
        MoverKind::Runner.can_be_at(&island::get().world, exact(point).xz())
    }

    /// Whether someone on foot can get from one point to the other.
    #[func]
    fn can_walk(from: Vector3, to: Vector3) -> bool {
        wayfinder::walk(&island::get().world, exact(from).xz(), exact(to).xz(), 2.0).is_some()
    }

    /// The share of the way from one point to the other that a camera can go, clear of ground, sea and walls.
    #[func]
    fn clear_share(from: Vector3, to: Vector3) -> f64 {
        const STEPS: u32 = 48;
        const MARGIN: f64 = 0.35;
        let world = &island::get().world;
        let is_blocked = |point: DVec3| {
            let is_within = |it: &Obstacle| {
                let is_trunk = it.kind == ObstacleKind::Tree && it.reach() < 0.5;
                !is_trunk
                    && (it.bottom..it.top + MARGIN).contains(&point.y)
                    && it.distance(point.xz()).0 < MARGIN
            };
            point.y < world.terrain().height(point.xz()).max(-0.1) + MARGIN
                || world.near(point.xz()).any(is_within)
        };
        let share = |step: u32| f64::from(step) / f64::from(STEPS);
        (1..=STEPS)
            .find(|&step| is_blocked(exact(from).lerp(exact(to), share(step))))
            .map_or(1.0, |step| share(step - 1))
    }

    /// The ground in pieces, with the very triangles that are walked on and checked.
    #[func]
    fn ground_meshes() -> Array<Gd<ArrayMesh>> {
        let pieces = (island::get().world.terrain().size().0 - 1) / PIECE;
        (0..pieces * pieces)
            .filter_map(|piece| ground_piece(piece % pieces * PIECE, piece / pieces * PIECE))
            .collect()
    }

    /// Paths, shade, depth and patches, a pixel to a metre, centred on the origin.
    #[func]
    fn ground_map() -> Option<Gd<Image>> {
        Self::ground_map_under(vector(ground_map::SUN))
    }

    /// As `ground_map()`, with the sun in that direction.
    #[func]
    fn ground_map_under(sun: Vector3) -> Option<Gd<Image>> {
        let mut bytes = UNSHADED.clone();
        ground_map::add_shade(&mut bytes, island::get(), exact(sun).normalize_or(DVec3::Y));
        picture(image::Format::RGBA8, bytes)
    }

    /// The height of the same ground, where white is 51 m.
    #[func]
    fn height_map() -> Option<Gd<Image>> {
        picture(image::Format::L8, ground_map::paint_heights(island::get()))
    }

    /// Each tree's `kind` (0 pine, 1 oak, 2 palm), `position`, `height` and `variety`.
    #[func]
    fn trees() -> Array<VarDictionary> {
        let entry = |it: &island::Tree| vdict! { "kind" => it.kind as i32, "position" => vector(it.position), "height" => it.height, "variety" => it.variety };
        island::get().trees.iter().map(entry).collect()
    }

    /// Each boulder's `position`, `radius` and `variety`.
    #[func]
    fn rocks() -> Array<VarDictionary> {
        let entry = |it: &island::Rock| vdict! { "position" => vector(it.position), "radius" => it.radius, "variety" => it.variety };
        island::get().rocks.iter().map(entry).collect()
    }

    /// Each house's `position`, `front`, `size` and `roof_height`.
    #[func]
    fn houses() -> Array<VarDictionary> {
        let entry = |it: &island::House| {
            let front = vector(it.front.extend(0.0).xzy());
            vdict! { "position" => vector(it.position), "front" => front, "size" => vector(it.size), "roof_height" => it.roof_height() }
        };
        island::get().houses.iter().map(entry).collect()
    }

    /// One of the island's sounds, or null.
    #[func]
    fn sound(name: StringName) -> Option<Gd<AudioStreamWav>> {
        let &(name, loops) = island::sounds::ALL.iter().find(|(known, _)| name == *known)?;
        let tape = island::sounds::record(name)?;
        let mut stream = AudioStreamWav::new_gd();
        stream.set_format(Format::FORMAT_16_BITS);
        stream.set_mix_rate(gatelap_sound::RATE as i32);
        let mut pcm = tape.to_pcm();
        if loops {
            stream.set_loop_mode(LoopMode::FORWARD);
            stream.set_loop_end(tape.samples().len() as i32);
            // Godot plays the sample at the loop's end too.
            pcm.extend_from_within(..2);
        }
        stream.set_data(&pcm.into());
        Some(stream)
    }
}

fn ground_piece(first_column: usize, first_row: usize) -> Option<Gd<ArrayMesh>> {
    let terrain = island::get().world.terrain();
    let mut surface = Surface::default();
    let mut numbers = vec![None; (PIECE + 1) * (PIECE + 1)];
    let corner = terrain.vertex(first_column, first_row);
    for cell in 0..PIECE * PIECE {
        for triangle in terrain.triangles(first_column + cell % PIECE, first_row + cell / PIECE) {
            if triangle.iter().all(|point| point.y < DEEPEST_DRAWN) {
                continue;
            }
            let corners = triangle.map(|point| {
                let grid = ((point - corner).xz() / terrain.cell()).round().as_usizevec2();
                let fall = |way: DVec2| {
                    terrain.height(point.xz() - way * terrain.cell())
                        - terrain.height(point.xz() + way * terrain.cell())
                };
                let normal =
                    || DVec3::new(fall(DVec2::X), 2.0 * terrain.cell(), fall(DVec2::Y)).normalize();
                *numbers[grid.y * (PIECE + 1) + grid.x].get_or_insert_with(|| {
                    surface.vertex(vector(point), vector(normal()), Color::WHITE, Vector2::ZERO)
                })
            });
            surface.triangle(corners);
        }
    }
    surface.mesh()
}
