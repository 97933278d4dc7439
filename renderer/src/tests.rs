use glam::{Mat4, Vec2, Vec3, vec2, vec3};

use super::*;

const SIZE: usize = 64;

fn camera() -> Camera {
    Camera::new(90.0, 1.0, 0.05, 100.0)
}

/// A white triangle over the upper left half of the picture, lit as if it faced `normal`.
fn picture(renderer: &Renderer, normal: Vec3) -> Vec<Colour> {
    let corners = [vec3(-1.0, -1.0, -1.0), vec3(1.0, 0.9, -1.0), vec3(-1.0, 1.0, -1.0)];
    let mesh = renderer.mesh(
        &corners.map(|corner| Vertex::new(corner, normal, Vec2::ZERO)),
        [1, 1],
        &[255; 4],
    );
    let mut scene = Scene::new(camera(), Backdrop::plain([0, 0, 0, 255]));
    scene.add_mesh(&mesh, Mat4::IDENTITY, [0; 4], 1.0);
    let target = renderer.target([SIZE as u32; 2]);
    renderer.draw(&scene, &target);
    renderer.read(&target).unwrap()
}

#[test]
fn faces_are_lit_as_in_the_game_and_edges_are_smoothed() {
    let renderer = Renderer::headless().unwrap();

    for (normal, brightness) in
        [(Vec3::Y, 1.0), (Vec3::Z, 0.7395), (Vec3::X, 0.4970), (Vec3::NEG_Y, 0.4)]
    {
        let found = f32::from(picture(&renderer, normal)[8 * SIZE + 8][0]);
        assert!((found - brightness * 255.0).abs() <= 0.51, "{normal}: {found}");
    }
    let pixels = picture(&renderer, Vec3::Y);
    assert_eq!(pixels[SIZE * SIZE - 1], [0, 0, 0, 255]);
    assert!(pixels.iter().filter(|pixel| (1..255).contains(&pixel[0])).count() >= SIZE / 2);
}

#[test]
fn joints_move_and_light_a_mesh_as_their_blend_would() {
    let renderer = Renderer::headless().unwrap();
    let triangle =
        [Vec3::ZERO, Vec3::X, Vec3::Y].map(|corner| Vertex::new(corner, Vec3::Z, Vec2::ZERO));
    let influences = [Influence::new([1, 2, 0, 0], [0.25, 0.75, 0.0, 0.0]); 3];
    let skinned = renderer.skinned_mesh(&triangle, &influences, [1, 1], &[255; 4]);
    let rigid = renderer.mesh(&triangle, [1, 1], &[255; 4]);
    let at = |x: f32| Mat4::from_translation(vec3(x, 0.0, -2.0)) * Mat4::from_rotation_x(-0.5);
    let read = |scene: &Scene<'_>| {
        let target = renderer.target([SIZE as u32; 2]);
        renderer.draw(scene, &target);
        renderer.read(&target).unwrap()
    };
    let mut found = Scene::new(camera(), Backdrop::plain([0, 0, 0, 255]));
    let mut wanted = Scene::new(camera(), Backdrop::plain([0, 0, 0, 255]));
    for x in [-1.5, 0.5] {
        found.add_skinned_mesh(
            &skinned,
            &[Mat4::ZERO, at(x - 3.0), at(x + 1.0)],
            Mat4::IDENTITY,
            [0; 4],
            1.0,
        );
        wanted.add_mesh(&rigid, at(x), [0; 4], 1.0);
    }
    assert!(read(&wanted).iter().filter(|pixel| pixel[0] > 0).count() > 100);
    assert!(read(&found) == read(&wanted));
}

#[test]
fn a_ray_runs_through_what_is_projected_at_its_place() {
    let camera = Camera::new(70.0, 16.0 / 9.0, 0.05, 100.0);
    let tip = camera.project(vec3(0.8243, 0.3466, -0.7472)).unwrap() * vec2(1920.0, 1080.0);
    assert!(tip.abs_diff_eq(vec2(1810.7, 182.3), 0.5), "{tip}");
    assert_eq!(camera.project(Vec3::Z), None);

    let (turned, place) = (camera.looking(vec3(2.0, 1.0, 3.0), Vec3::NEG_Z), vec2(0.2, 0.9));
    assert!(turned.project(turned.ray(place).at(4.0)).unwrap().abs_diff_eq(place, 1e-5));
}
