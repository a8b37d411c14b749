#include "aimstep/presets/humanoid_moves.hpp"

#include "aimstep/presets/humanoid_animator.hpp"
#include "support/stand_in.hpp"

namespace aimstep::test::humanoid_moves {

template <class T>
double largest_gap(const HumanoidPose<T>& a, const HumanoidPose<T>& b) {
  double largest = 0;
  for (std::size_t i = 0; i < a.size(); ++i)
    largest = std::max(largest, gap(a[i].position, b[i].position));
  return largest;
}

TEST_BOTH("the moves keep the bones, and grow smoothly out of any pose", "[presets]") {
  const auto skeleton = humanoid_skeleton<TestType>();
  Random random{8};
  const auto weight = [&] { return uniform(random, -0.5, 1.5); };
  const auto number = [&] { return uniform(random, -1.5, 1.5); };
  const auto nudge = [](HumanoidMoveBlend<TestType> moves, double by) {
    visit_fields(moves, [&](const FieldPath&, auto& node, const FieldInfo&) {
      if constexpr (is_real<std::decay_t<decltype(node)>>) node += by;
    });
    return moves;
  };
  for (int i = 0; i < 200; ++i) {
    const HumanoidBlend<TestType> blend{weight(), weight() - 0.5,      0, number(), number(),
                                        number(), {number(), number()}};
    const HumanoidMoveBlend<TestType> moves{
        weight(),     weight(), weight(), weight(), weight(), {0, 0.45, weight() + 0.5},
        number() / 2, weight(), number(), number(), number(), weight()};
    const HumanoidPose<TestType> plain = humanoid_pose(blend);
    const HumanoidPose<TestType> moved = humanoid_pose(blend, moves);
    REQUIRE(difference(humanoid_pose(blend, {}), plain).empty());
    REQUIRE(difference(humanoid_pose(blend, {not_a_number}), plain).empty());
    REQUIRE(largest_gap(humanoid_pose(blend, nudge({}, 1e-6)), plain) < 0.001);
    REQUIRE(largest_bone_change(skeleton, moved) < 1e-5);
    REQUIRE(largest_gap(humanoid_pose(blend, nudge(moves, 0.001)), moved) < 0.015);
  }
}

TEST_CASE("an exhausted humanoid stoops and heaves, and straightens to aim", "[presets]") {
  HumanoidAnimator<> animator;
  CharacterOutput<> out;
  const auto head_after = [&](int ticks) {
    for (int tick = 0; tick < ticks; ++tick) animator.animate(out, {});
    return animator.pose[5].position;
  };
  const Vec3<> rested = head_after(1);
  out.stamina.exhausted = true;
  const Vec3<> stooped = head_after(94);  // a breath takes 75 ticks, and is deepest at 19
  CHECK(stooped.y > rested.y + 0.15);
  CHECK(head_after(37).y < stooped.y - 0.04);
  out.grip_weight = 1;
  CHECK(gap(head_after(31), rested) == 0);
}

}  // namespace aimstep::test::humanoid_moves
