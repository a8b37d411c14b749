// What a Jolt body is to the library, and what its surface is made of.
#pragma once

#include <Jolt/Jolt.h>
// Jolt's other headers need that one first.
#include <Jolt/Physics/Body/Body.h>
#include <Jolt/Physics/Collision/Shape/HeightFieldShape.h>
#include <Jolt/Physics/Collision/Shape/MeshShape.h>

#include <algorithm>
#include <cstdint>

#include "aimstep/scene/level_shape.hpp"

namespace aimstep {

namespace detail {
/// In bits that addresses leave clear, so that a game's own index or pointer is never followed.
inline constexpr std::uint64_t jolt_label_mark = std::uint64_t{0xA5} << 48U;
inline constexpr std::uint64_t jolt_label_mark_bits = std::uint64_t{0xFF} << 48U;
}  // namespace detail

/// For a body's user data. It points to the label, which must outlive the body and may be changed.
inline std::uint64_t jolt_user_data(const ColliderLabel& label) {
  return reinterpret_cast<std::uintptr_t>(&label) ^ detail::jolt_label_mark;
}
std::uint64_t jolt_user_data(const ColliderLabel&&) = delete;

/// Reads what `jolt_user_data` gave. Any other body is environment with no id, unless it is a
/// sensor, which is hidden.
struct JoltUserData {
  ColliderLabel operator()(const JPH::Body& body) const {
    const std::uint64_t address = body.GetUserData() ^ detail::jolt_label_mark;
    if ((address & detail::jolt_label_mark_bits) != 0) {
      return {no_entity, body.IsSensor() ? 0 : layer::environment};
    }
    // NOLINTNEXTLINE(performance-no-int-to-ptr): an integer is all that Jolt keeps
    return *reinterpret_cast<const ColliderLabel*>(static_cast<std::uintptr_t>(address));
  }
};

/// A mesh triangle's user data, or the index of a height field cell's material. 0, as for any other
/// shape, leaves the label's own tag.
struct JoltSurfaceTags {
  std::uint32_t operator()(const JPH::Body& body, const JPH::SubShapeID& part) const {
    JPH::SubShapeID triangle;
    const JPH::Shape* leaf = body.GetShape()->GetLeafShape(part, triangle);
    if (leaf == nullptr) return 0;
    if (leaf->GetSubType() == JPH::EShapeSubType::Mesh) {
      return static_cast<const JPH::MeshShape*>(leaf)->GetTriangleUserData(triangle);
    }
    if (leaf->GetSubType() != JPH::EShapeSubType::HeightField) return 0;
    const auto& all = static_cast<const JPH::HeightFieldShape*>(leaf)->GetMaterialList();
    const auto* const found = std::find(all.begin(), all.end(), leaf->GetMaterial(triangle));
    return found == all.end() ? 0 : static_cast<std::uint32_t>(found - all.begin());
  }
};

}  // namespace aimstep
