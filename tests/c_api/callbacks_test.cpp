#include <array>
#include <stdexcept>

#include "aimstep/scene/reference_scene.hpp"
#include "c_api/rig.hpp"

namespace aimstep::test::c_callbacks {

/// A host whose own world happens to be a reference scene.
using World = ReferenceScene<float, 16>;

aimstep_scene callbacks_of(World& world) {
  auto scene = blank<aimstep_scene>();
  scene.user = &world;
  scene.sweep = [](void* user, const aimstep_sweep* q, aimstep_hit* hit) {
    const SceneHit<> h = static_cast<World*>(user)->sweep(
        {vector_of(q->from), vector_of(q->to), {q->layers, q->skip}, q->radius, q->half_height});
    *hit = {
        hit->size,          h.hit,  h.started_inside, h.fraction, h.depth,   c_vector(h.point),
        c_vector(h.normal), h.id,   h.layers,         h.root,     h.surface, c_vector(h.velocity),
        c_vector(h.spin),   h.fixed};
  };
  scene.overlap = [](void* user, const aimstep_overlap* q, aimstep_collider* colliders,
                     std::uint32_t) {
    std::uint32_t count = 0;
    static_cast<World*>(user)->overlap({vector_of(q->center), q->radius, {q->layers, q->skip}},
                                       [&](const Collider<>& c) {
                                         colliders[count++] = {c.id, c.root, c_vector(c.center)};
                                       });
    return count;
  };
  scene.locate = [](void* user, std::uint32_t id, aimstep_vec3* center) -> std::uint32_t {
    const Location<> location = static_cast<World*>(user)->locate(id);
    *center = c_vector(location.position);
    return location.found;
  };
  return scene;
}

TEST_CASE("C: callbacks give the bits of the built-in scene", "[c_api]") {
  CSession built_in("missile_launcher");
  built_in.add_ball({0.5F, 40, 1.7F}, 2);
  CSession hosted("missile_launcher");
  hosted.must(aimstep_remove_shape(hosted.handle, 1));
  World world;
  world.add_plane({}, {0, 0, 1});
  world.add_sphere({0.5, 40, 1.7}, 2);
  const aimstep_scene scene = callbacks_of(world);
  hosted.must(aimstep_set_scene(hosted.handle, &scene));

  for (CSession* s : {&built_in, &hosted}) {
    s->input.move.y = 1;
    s->input.buttons = AIMSTEP_BUTTON_AIM;
    s->run(60);
    s->input.buttons |= AIMSTEP_BUTTON_FIRE;
    s->run(120);
  }
  CHECK(hosted.count("lock_acquired") > 0);
  CHECK(hosted.count("missile:arrived") > 0);
  CHECK(hosted.faults == 0);
  CHECK(hosted.hash() == built_in.hash());
}

TEST_CASE("C: the conformance suite passes sound callbacks, and names a fault", "[c_api]") {
  const CSession s;
  World world;
  auto shape = blank<aimstep_shape>();
  for (std::uint32_t i = 0; aimstep_get_conformance_shape(i, &shape) == AIMSTEP_OK; ++i) {
    const Vec3<> center = vector_of(shape.center);
    const EntityId id = shape.kind == AIMSTEP_SHAPE_SPHERE
                            ? world.add_sphere(center, shape.radius, {}, shape.layers, shape.root)
                            : world.add_box(center, vector_of(shape.half_size), shape.yaw,
                                            shape.layers, shape.root);
    CHECK(id == i + 1);
  }
  aimstep_scene scene = callbacks_of(world);
  s.must(aimstep_set_scene(s.handle, &scene));
  s.must(aimstep_run_conformance(s.handle));

  scene.locate = [](void*, std::uint32_t, aimstep_vec3*) { return 0U; };
  s.must(aimstep_set_scene(s.handle, &scene));
  CHECK(aimstep_run_conformance(s.handle) == AIMSTEP_BAD_VALUE);
  CHECK(s.error().find("failed; locate") != std::string::npos);
}

TEST_CASE("C: the host's own mover replaces ours", "[c_api]") {
  CSession s;
  auto scene = blank<aimstep_scene>();
  scene.move = [](void*, const aimstep_move_request* request, aimstep_move_result* result) {
    result->feet = c_vector(vector_of(request->feet) + vector_of(request->displacement));
    result->below = result->feet.z <= -2;
    if (result->below) result->feet.z = -2;
  };
  s.must(aimstep_set_scene(s.handle, &scene));
  s.input.move.x = 1;
  s.run(120);
  CHECK(s.out.feet.z == -2);
  CHECK(s.out.grounded == 1);
  CHECK(gap(s.out.velocity.x, 3.2) < 0.01);
}

TEST_CASE("C: a callback that misbehaves is a fault, and the tick is still whole", "[c_api]") {
  CSession s("missile_launcher");
  auto scene = blank<aimstep_scene>();
  std::uint32_t expected = AIMSTEP_FAULT_BAD_ANSWER;
  SECTION("it throws") {
    scene.sweep = [](void*, const aimstep_sweep*, aimstep_hit*) { throw std::runtime_error("no"); };
  }
  SECTION("the mover throws") {
    scene.move = [](void*, const aimstep_move_request*, aimstep_move_result*) {
      throw std::runtime_error("no");
    };
  }
  SECTION("its answer is not finite") {
    scene.sweep = [](void*, const aimstep_sweep*, aimstep_hit* hit) {
      hit->hit = 1;
      hit->fraction = static_cast<float>(not_a_number);
    };
  }
  SECTION("it has more colliders than there is room for") {
    scene.overlap = [](void*, const aimstep_overlap*, aimstep_collider*, std::uint32_t capacity) {
      return capacity + 1;
    };
    expected = AIMSTEP_FAULT_CAPACITY;
  }
  s.must(aimstep_set_scene(s.handle, &scene));
  CHECK(s.run(2).faults == expected);
  CHECK(s.out.tick == 1);

  scene = blank<aimstep_scene>();
  s.must(aimstep_set_scene(s.handle, &scene));
  CHECK(s.run().faults == 0);
}

TEST_CASE("C: a callback cannot step or destroy its own simulation", "[c_api]") {
  CSession s;
  auto scene = blank<aimstep_scene>();
  scene.user = &s;
  scene.sweep = [](void* user, const aimstep_sweep*, aimstep_hit*) {
    auto& own = *static_cast<CSession*>(user);
    CHECK(aimstep_step(own.handle, &own.input, &own.out) == AIMSTEP_BUSY);
    CHECK(aimstep_destroy(own.handle) == AIMSTEP_BUSY);
  };
  s.must(aimstep_set_scene(s.handle, &scene));
  CHECK(s.run().tick == 0);
  CHECK(s.error() == "a callback may not call its own simulation");
}

TEST_CASE("C: the host's pose comes back with the hands on the gun", "[c_api]") {
  CSession s;
  CRig rig;
  rig.skeleton.animate = [](void*, const aimstep_output* so_far, aimstep_transform* pose,
                            std::uint32_t) {
    pose[CRig::left_foot].position.y += static_cast<float>(so_far->tick) / 1024;
  };
  s.must(aimstep_set_skeleton(s.handle, &rig.skeleton));
  s.input.buttons = AIMSTEP_BUTTON_AIM;
  REQUIRE(s.run(129).posed == 1);

  CRig::Pose pose{};
  CHECK(aimstep_get_pose(s.handle, pose.data(), humanoid_joint_count - 1) == AIMSTEP_TOO_SHORT);
  s.must(aimstep_get_pose(s.handle, pose.data(), humanoid_joint_count));
  CHECK(gap(pose[CRig::left_foot].position.y, 0.125) < 1e-6);
  CHECK(gap(vector_of(pose[CRig::right_hand].position), vector_of(s.out.gun.position)) < 0.3);
  CHECK(s.output("upper_body.left_grip_error") < 0.001);
  CHECK(s.out.gun.position.y == s.output("upper_body.gun.position.y"));

  rig.skeleton.animate = [](void*, const aimstep_output*, aimstep_transform*, std::uint32_t) {
    throw std::runtime_error("no");
  };
  s.must(aimstep_set_skeleton(s.handle, &rig.skeleton));
  CHECK(s.run().faults == AIMSTEP_FAULT_BAD_ANSWER);
  CHECK(s.out.posed == 0);

  const auto none = blank<aimstep_skeleton>();
  s.must(aimstep_set_skeleton(s.handle, &none));
  CHECK(s.run().faults == 0);
  CHECK(aimstep_get_pose(s.handle, pose.data(), humanoid_joint_count) == AIMSTEP_OUT_OF_RANGE);
}

TEST_CASE("C: a bad skeleton is refused by name, and the old one stays", "[c_api]") {
  CSession s;
  const CRig rig;
  s.must(aimstep_set_skeleton(s.handle, &rig.skeleton));
  const auto status_if = [&](auto spoil) {
    aimstep_skeleton skeleton = rig.skeleton;
    spoil(skeleton);
    return aimstep_set_skeleton(s.handle, &skeleton);
  };
  const std::array<const char*, humanoid_joint_count> no_names{};
  CHECK(status_if([&](aimstep_skeleton& c) { c.names = no_names.data(); }) ==
        AIMSTEP_NULL_ARGUMENT);
  CHECK(status_if([](aimstep_skeleton& c) { c.rest = nullptr; }) == AIMSTEP_NULL_ARGUMENT);
  CHECK(status_if([](aimstep_skeleton& c) { c.joint_count = 257; }) == AIMSTEP_NO_ROOM);
  CHECK(status_if([](aimstep_skeleton& c) { c.neck = "nape"; }) == AIMSTEP_BAD_VALUE);
  CHECK(s.error() == "missing role neck: there is no joint 'nape'");
  CHECK(s.run().posed == 1);
}

}  // namespace aimstep::test::c_callbacks
