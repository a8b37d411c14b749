// Packets, and what the two sides of the C interface's network share.
#pragma once

#include <algorithm>
#include <cstdint>

#include "aimstep/interop/c_net.h"
#include "aimstep/interop/detail/c_match_values.hpp"
#include "aimstep/net/client_parts.hpp"

namespace aimstep::detail::c_api {

inline Outcome write_packet(aimstep_packet* to, const NetPacket& packet) {
  aimstep_packet c{0, to_c(packet.size()), packet.peer, {}};
  std::copy_n(packet.data(), packet.size(), c.bytes);
  return write_struct(to, c);
}

/// The number of a level that has been moved differs too.
inline Outcome settle_terms(HostMatch& match) {
  const Vec3<double>& moved = match.level.position;
  match.terms.level = match.level.content->hash() ^ match.world_id ^
                      (same_bits(moved, Vec3<double>{}) ? 0 : state_hash(moved));
  return outcome_of(match.terms.broken_rule());
}

inline aimstep_seen_body to_c(const SeenBody<>& seen) {
  aimstep_seen_body c{};
  c.id = seen.id;
  c.life = seen.life;
  c.team = seen.team;
  c.kind = seen.kind;
  c.position = to_c(seen.position);
  c.velocity = to_c(seen.velocity);
  c.radius = to_c(seen.radius);
  c.height = to_c(seen.height);
  c.rotation = to_c(seen.rotation);
  if (seen.id >= target_id(0)) return c;

  c.yaw = to_c(seen.yaw);
  c.pitch = to_c(seen.posture.pitch);
  c.facing = to_c(seen.posture.facing);
  c.heading = to_c(seen.posture.heading);
  c.crouch = to_c(seen.posture.crouch);
  c.lowered = to_c(seen.posture.lowered);
  c.raised = to_c(seen.posture.raised);
  c.stance = to_c(seen.actions.stance);
  c.dive = to_c(seen.actions.dive);
  c.weapon = seen.actions.weapon;
  c.grounded = to_c(seen.actions.grounded);
  c.aiming = to_c(seen.actions.aiming);
  c.climbing = to_c(seen.actions.climbing);
  c.sliding = to_c(seen.actions.sliding);
  c.unarmed = to_c(seen.actions.unarmed);
  c.reloading = to_c(seen.actions.reloading);
  c.streaming = to_c(seen.actions.streaming);
  const FigureJoints<> joints = joints_of(seen);
  c.pelvis = to_c(joints.pelvis);
  c.neck = to_c(joints.neck);
  c.head = to_c(joints.head);
  for (std::size_t side = 0; side < 2; ++side) {
    for (std::size_t i = 0; i < 3; ++i) {
      c.arms[side][i] = to_c(joints.arms[side][i]);
      c.legs[side][i] = to_c(joints.legs[side][i]);
    }
  }
  return c;
}

static_assert(AIMSTEP_MAX_PACKET_SIZE == max_packet_size);
static_assert(AIMSTEP_PACKET_UNEXPECTED == last_value<PacketFate>);
static_assert(AIMSTEP_END_OTHER_LEVEL == last_value<NetEnd>);
static_assert(AIMSTEP_CLIENT_ENDED == last_value<ClientStatus>);

}  // namespace aimstep::detail::c_api
