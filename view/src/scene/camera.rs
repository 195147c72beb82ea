//! The one camera.

use super::{put, rotation_of};
use fyrox::core::color::Color;
use fyrox::core::pool::Handle;
use fyrox::scene::base::BaseBuilder;
use fyrox::scene::camera::{self, CameraBuilder, Exposure, PerspectiveProjection, Projection};
use fyrox::scene::graph::Graph;
use fyrox::scene::node::Node;
use fyrox::scene::skybox::SkyBox;
use fyrox::scene::{EnvironmentLightingSource, Scene};
use glam::{Vec2, Vec3};
use ringer_rules::Aim;

/// Below this share of the field of view, the player looks through a scope.
const SCOPE_ZOOM: f32 = 0.4;
/// The near plane is as far out as the first-person weapon allows, so that depth stays precise.
const NEAR: f32 = 0.04;
const FAR: f32 = 400.0;

/// Where the camera is to be in one frame.
#[derive(Clone, Copy, Debug)]
pub struct CameraPose {
    /// Its position.
    pub eye: Vec3,
    /// The way that it looks.
    pub aim: Aim,
    /// Multiplies the width of the view, so that less than 1 magnifies.
    pub zoom: f32,
}

/// The camera through which the match is seen.
pub struct Camera {
    node: Handle<camera::Camera>,
    eye: Vec3,
    aim: Aim,
    /// The tangent of half the vertical field of view, before zooming.
    lens: f32,
    zoom: f32,
}

impl Camera {
    /// Adds the camera, and turns off any that a designer has left in the scene.
    pub(crate) fn new(scene: &mut Scene) -> Self {
        let graph = &mut scene.graph;
        for other in graph.pair_iter_mut().filter_map(|(_, node)| node.cast_mut::<camera::Camera>())
        {
            other.set_enabled(false);
        }
        let node = CameraBuilder::new(BaseBuilder::new())
            .with_exposure(Exposure::Manual(1.0))
            .build(graph);
        // The renderer spends seconds of a software frame on lighting from the sky, even when the
        // scene does not use it, unless it is given a smaller environment.
        if scene.rendering_options.environment_lighting_source
            == EnvironmentLightingSource::AmbientColor
        {
            graph[node].set_environment(SkyBox::from_single_color(Color::BLACK).cubemap());
        }
        Self { node, eye: Vec3::ZERO, aim: Aim::default(), lens: 1.0, zoom: 1.0 }
    }

    pub(super) fn node(&self) -> Handle<Node> {
        self.node.to_base()
    }

    /// Its position.
    pub fn eye(&self) -> Vec3 {
        self.eye
    }

    /// The way that it looks.
    pub fn aim(&self) -> Aim {
        self.aim
    }

    /// The share of the usual field of view that is shown.
    pub fn zoom(&self) -> f32 {
        self.zoom
    }

    pub(crate) fn is_scoped(&self) -> bool {
        self.zoom < SCOPE_ZOOM
    }

    /// The tangent of half the vertical field of view.
    pub fn half_height(&self) -> f32 {
        self.lens * self.zoom
    }

    pub(crate) fn place(&mut self, graph: &mut Graph, eye: Vec3, aim: Aim, lens: f32, zoom: f32) {
        self.eye = eye;
        self.aim = aim;
        self.lens = lens;
        self.zoom = zoom;
        put(graph, self.node(), eye, rotation_of(aim));
        let fov = 2.0 * self.half_height().atan();
        graph[self.node].set_projection(Projection::Perspective(PerspectiveProjection {
            fov,
            z_near: NEAR,
            z_far: FAR,
        }));
    }

    /// The way from the eye through a point of the picture, as [`Camera::project`] gives them.
    pub fn ray(&self, point: Vec2) -> Vec3 {
        rotation_of(self.aim) * (-point * self.half_height()).extend(1.0)
    }

    /// Where `point` is seen: right and down from the centre, in half heights of the picture. A point
    /// behind the camera gives none.
    pub fn project(&self, point: Vec3) -> Option<Vec2> {
        let seen = rotation_of(self.aim).inverse() * (point - self.eye);
        (seen.z > NEAR).then(|| -seen.truncate() / (seen.z * self.half_height()))
    }
}
