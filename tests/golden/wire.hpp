// Shows that packets are the same bytes everywhere, and that what is made of them has the same
// bits.
#pragma once

#include <cstdint>

#include "aimstep/core/random.hpp"
#include "aimstep/net/detail/messages.hpp"

namespace aimstep::test {

inline std::uint64_t wire_checksum() {
  using namespace detail;
  Random random = make_stream(1, Stream::visual);
  const auto any = [&](int size) { return (2 * draw(random) - 1) * size; };
  Hasher all;
  Commands<float> sent{{70000, 23000, 1, 300, 9, 12345, most_commands_sent}};
  Vec2<float> owed;
  BodyPose before;
  for (NetCommand<float>& command : sent.newest_first) {
    CharacterInput<float> input{{any(1), any(1)}, {any(2), any(1)}, any(1) > 0};
    command.wire = quantised(input, sent.newest_first[0].wire.look, owed);

    MatchBody<float> body;
    body.position = {100 + any(1), any(1), any(1) - 5000};
    body.velocity = {any(9), any(9), any(9)};
    BodyPose pose = pose_of(body, 1);
    pose.ride = {pose.velocity, steps_of<std::int16_t>(any(2), spin_steps)};
    const NetPacket packet = make_packet(0, PacketKind::snapshot, 7, [&](BitWriter& bits) {
      put_delta(bits, pose, before);
      sent.put(bits);
    });
    BodyPose read = before;
    BitReader bits = Datagram{packet.data(), packet.size()}.bits();
    get_delta(bits, read);
    all.add(
        state_hash(packet.bytes, PoseBlend<float>(before, read, draw(random), 1, 0.25).position()));
    before = pose;
  }
  return all.finish();
}

}  // namespace aimstep::test
