#include "aimstep/net/detail/messages.hpp"
#include "aimstep/net/link.hpp"
#include "aimstep/replay/detail/bytes.hpp"
#include "support/random_play.hpp"

namespace aimstep::test::wire {

using namespace detail;

template <class Write>
Bytes written(const Write& write) {
  Bytes bytes(8192);
  BitWriter bits(bytes.data(), bytes.size());
  write(bits);
  bytes.resize(bits.bytes());
  return bytes;
}

template <class V>
Bytes delta_of(const V& value, const V& base) {
  return written([&](BitWriter& bits) { put_delta(bits, value, base); });
}

template <class V>
std::optional<V> applied(const Bytes& delta, V base) {
  BitReader bits(delta.data(), delta.size());
  get_delta(bits, base);
  return bits.finish() ? std::optional(base) : std::nullopt;
}

TEST_CASE("a delta has the bits that its format says", "[net]") {
  // Changed; 2 bits follow (010); of 5, which is -3 folded, the lower two (10): 1 010 10.
  CHECK(delta_of<std::uint8_t>(7, 10) == Bytes{0b010101});
  CHECK(delta_of<std::uint8_t>(0, 255) == Bytes{0b00011});  // it wraps: +1
  CHECK(delta_of(CharacterState<>{}, CharacterState<>{}) == Bytes{0});
  for (const std::uint64_t word : {std::uint64_t{1} << 63U, ~std::uint64_t{0}, std::uint64_t{1}})
    CHECK(applied(delta_of(word, std::uint64_t{0}), std::uint64_t{0}) == word);
}

TEST_CASE("a delta carries every bit of a state, the unhashed fields too", "[net]") {
  Playground<float> world("assault_rifle");
  furnish(world);
  Random random = make_stream(3, Stream::visual);
  for (int round = 0; round < 12; ++round) {
    const CharacterState<> base = world.state.character;
    for (int tick = 0; tick < 6; ++tick) {
      play_randomly(world, random);
      world.run(1);
    }
    const Bytes delta = delta_of(world.state.character, base);
    const auto read = applied(delta, base);
    REQUIRE(read);
    CHECK_FALSE(first_difference(*read, world.state.character));
    CHECK(delta.size() < 700);
    CHECK_FALSE(applied(Bytes(delta.begin(), delta.end() - 1), base));
  }
  CharacterState<> other = world.state.character;
  other.walk.clear = {};
  CHECK(state_hash(other) == state_hash(world.state.character));
  CHECK(whole_hash(other) != whole_hash(world.state.character));
}

TEST_CASE("a reader refuses what no snapshot could hold", "[net]") {
  const auto is_read = [](auto change) {
    Controls<float> value;
    change(value.effects);
    return applied(delta_of(value, {}), Controls<float>{}).has_value();
  };
  CHECK(is_read([](auto& input) { input.modifiers.speed_scale = 100; }));
  CHECK_FALSE(is_read([](auto& input) { input.modifiers.speed_scale = 101; }));
  CHECK_FALSE(is_read([](auto& input) { input.look.x = not_a_number; }));
  CHECK_FALSE(is_read([](auto& input) { input.stance = static_cast<StanceRequest>(4); }));
  CHECK_FALSE(
      applied(delta_of<BoundedArray<bool, 3>>({true, true, true}, {}), BoundedArray<bool, 2>{}));
}

TEST_CASE("any command fits 12 bytes, and keeps each of its buttons", "[net]") {
  int buttons = 0;
  for_each_field<CharacterCommand<>>([&](const char* name, auto member, const FieldInfo& = {}) {
    CharacterCommand<> asked;
    using Field = std::decay_t<decltype(asked.*member)>;
    if constexpr (is_leaf<Field>) {
      CAPTURE(name);
      asked.*member = static_cast<Field>(std::is_same_v<Field, std::uint8_t> ? 9 : 3);
      Vec2<> owed;
      WireCommand sent = quantised(input_of(asked), {262143, 262143}, owed);
      sent.view = {1023, 7, 7};
      const Bytes bytes = written([&](BitWriter& bits) { put_whole(bits, sent); });
      CHECK(bytes.size() <= 12);

      WireCommand read;
      BitReader bits(bytes.data(), bytes.size());
      get_whole(bits, read);
      CharacterCommand<> played;
      copy_namesakes(read.buttons, played);
      CHECK((bits.finish() && same_bits(read, sent) && same_bits(played, asked)));
      ++buttons;
    }
  });
  CHECK(buttons == 15);
}

TEST_BOTH("a look too fine for one command adds up over several", "[net]") {
  constexpr double quantum = 360 * degree / 262144;
  CharacterInput<TestType> input;
  input.look = {quantum / 10, -0.01};
  input.move = {3, -1.5};
  Vec2<TestType> owed;
  WireCommand command;
  for (int tick = 0; tick < 100; ++tick) command = quantised(input, command.look, owed);
  CHECK(command.look[0] == 10);
  CHECK(shorter_way(0, command.look[1], look_bits) == std::llround(-1 / quantum));
  CHECK((command.move[0] == 254 && command.move[1] == 64));  // it keeps its direction
}

/// The ticks that each copy of each packet took, with 4,000 packets sent one a tick.
std::vector<std::vector<std::int64_t>> journeys(const LinkConfig<>& config,
                                                std::uint64_t seed = 1) {
  constexpr std::int64_t count = 4000;
  const auto link = std::make_unique<LinkState<32>>();
  link->random = make_stream(seed, Stream::visual);
  std::vector<std::vector<std::int64_t>> taken(count);
  NetPacket packet;
  packet.bytes = {1, 2, 3};
  Faults faults;
  for (std::int64_t tick = 0; tick < count + 20; ++tick) {
    packet.peer = static_cast<std::uint64_t>(tick);
    if (tick < count) faults |= send(*link, config, packet, {tick, 100});
    step(*link, {tick, 100}, [&](const NetPacket& came) {
      taken[came.peer].push_back(tick - static_cast<std::int64_t>(came.peer));
    });
  }
  CHECK((!faults && link->bytes == 3 * count));
  return taken;
}

TEST_CASE("a link delays, loses, doubles and holds back as often as it is told", "[net]") {
  using Journey = std::vector<std::int64_t>;
  const auto share = [](const LinkConfig<>& config, const Journey& journey) {
    const auto all = journeys(config);
    return static_cast<double>(std::count(all.begin(), all.end(), journey)) / 4000;
  };
  CHECK(share({0.05}, {5}) == 1);
  CHECK(share({0.05, 0, 1}, {}) == 1);
  // Three standard deviations of 4,000 draws are at most 0.024.
  CHECK(gap(share({0.05, 0, 0.2}, {}), 0.2) < 0.024);
  CHECK(gap(share({0.05, 0, 0, 0.3}, {5, 5}), 0.3) < 0.024);
  CHECK(gap(share({0.05, 0, 0, 0, 0.4}, {10}), 0.4) < 0.024);
  CHECK(gap(share({0.05, 0.02}, {7}), 0.25) < 0.024);
  CHECK(journeys({0.05, 0.02, 0.1}) == journeys({0.05, 0.02, 0.1}));
  CHECK(journeys({0.05, 0.02, 0.1}) != journeys({0.05, 0.02, 0.1}, 2));

  LinkState<1> narrow;
  const NetPacket packet = goodbye_packet(0, 0, {});
  CHECK_FALSE(send(narrow, LinkConfig<>{}, packet, {}));
  CHECK(send(narrow, LinkConfig<>{}, packet, {}).out_of_capacity);
}

}  // namespace aimstep::test::wire
