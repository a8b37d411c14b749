// Everything that derives from a field list: the visit, the hash, differences, validation,
// admission and the origin shift.
#include "aimstep/core/fields.hpp"

#include <cstring>
#include <set>

#include "aimstep/core/bounded_array.hpp"
#include "aimstep/core/faults.hpp"
#include "aimstep/core/hash.hpp"
#include "aimstep/core/origin.hpp"
#include "aimstep/core/transform.hpp"
#include "aimstep/core/values.hpp"
#include "support/catch.hpp"

namespace aimstep::test::field_lists {

template <class T>
struct Span {
  Real<T> low = 1;
  Real<T> high = 2;

  template <class F>
  static constexpr void fields(F&& f) {
    f("low", &Span::low, {"m", Evidence::recovered, above(0)});
    f("high", &Span::high, {"m", Evidence::ours, between(0.1, 9)});
  }

  Validation broken_rule() const {
    if (high < low) return ConfigError{"high", "must be at least low"};
    return {};
  }
};

/// One field of every kind, with padding between them.
template <class T, std::size_t Capacity = 3>
struct Sample {
  bool on = false;
  std::int64_t count = 0;
  Stance stance = Stance::stand;
  std::array<Vec2<T>, 1> pairs{};
  BoundedArray<Span<T>, Capacity> spans{Span<T>{}, Span<T>{}};

  template <class F>
  static constexpr void fields(F&& f) {
    f("on", &Sample::on);
    f("count", &Sample::count, {"ticks", Evidence::ours, at_least(-5)});
    f("stance", &Sample::stance);
    f("pairs", &Sample::pairs, {"rad", Evidence::prototype, between(-1, 1)});
    f("spans", &Sample::spans);
  }
};

template <class Last>
struct Forgetful {
  std::int32_t listed = 0;
  Last forgotten{};

  template <class F>
  static constexpr void fields(F&& f) {
    f("listed", &Forgetful::listed);
  }
};

TEST_CASE("a member of any kind that is left out of a field list is detected", "[core]") {
  STATIC_REQUIRE(detail::lists_every_field<Sample<float>>);
  STATIC_REQUIRE_FALSE(detail::lists_every_field<Forgetful<bool>>);
  STATIC_REQUIRE_FALSE(detail::lists_every_field<Forgetful<Stance>>);
  STATIC_REQUIRE_FALSE(detail::lists_every_field<Forgetful<Real<float>>>);
  STATIC_REQUIRE_FALSE(detail::lists_every_field<Forgetful<Vec3<double>>>);
  STATIC_REQUIRE_FALSE(detail::lists_every_field<Forgetful<Transform<float>>>);
  STATIC_REQUIRE_FALSE(detail::lists_every_field<Forgetful<Span<float>>>);
  STATIC_REQUIRE_FALSE(detail::lists_every_field<Forgetful<std::array<Real<float>, 2>>>);
  STATIC_REQUIRE_FALSE(detail::lists_every_field<Forgetful<BoundedArray<Real<float>, 2>>>);
}

TEST_CASE("a visit gives each leaf its path, and its own or its parent's info", "[core]") {
  const Sample<float> sample;
  std::string seen;
  visit_fields(sample, [&](const FieldPath& path, const auto& node, const FieldInfo& info) {
    if constexpr (is_leaf<std::decay_t<decltype(node)>>) {
      seen += std::string(path.text().view()) + "/" + info.unit + name_of(info.evidence) + " ";
    }
  });
  CHECK(seen ==
        "on/O count/ticksO stance/O pairs[0].x/radP pairs[0].y/radP "
        "spans[0].low/mR spans[0].high/mO spans[1].low/mR spans[1].high/mO ");
}

/// Calls `check(changed, path)` with each leaf in turn moved to its neighbouring value.
template <class V, class Check>
void for_each_smallest_change(const V& value, Check check) {
  for (int target = 0;; ++target) {
    V changed = value;
    std::string where;
    int index = 0;
    visit_fields(changed, [&](const FieldPath& path, auto& node, const FieldInfo&) {
      using Node = std::decay_t<decltype(node)>;
      if constexpr (is_leaf<Node>) {
        if (index++ != target) return;
        where = path.text().view();
        if constexpr (is_real<Node>) {
          node = from_bits<decltype(node.raw())>(bits_of(node) + 1);
        } else {
          node = static_cast<Node>(1);
        }
      }
    });
    if (where.empty()) return;
    check(changed, where);
  }
}

TEST_BOTH("the last bit of any leaf changes the hash and is the first difference", "[core]") {
  const Sample<TestType> sample;
  std::set<std::uint64_t> hashes{state_hash(sample)};
  for_each_smallest_change(sample, [&](const Sample<TestType>& changed, const std::string& path) {
    const Difference found = first_difference(sample, changed).value_or(Difference{});
    CHECK(found.field.view() == path);
    CHECK(found.ulps == 1);
    hashes.insert(state_hash(changed));
  });
  CHECK(hashes.size() == 10);
}

TEST_BOTH("the hash and the comparison ignore padding, dead items and capacity", "[core]") {
  using S = Sample<TestType>;
  const S clean;
  S dirty;
  std::memset(static_cast<void*>(&dirty), 0xA5, sizeof dirty);
  dirty.on = clean.on;
  dirty.count = clean.count;
  dirty.stance = clean.stance;
  dirty.pairs = clean.pairs;
  dirty.spans.clear();
  dirty.spans.resize(2);
  CHECK(state_hash(dirty) == state_hash(clean));
  CHECK(state_hash(Sample<TestType, 50>{}) == state_hash(clean));
  CHECK(difference(dirty, clean).empty());
}

TEST_BOTH("the hash sees order, signs, and where one list ends", "[core]") {
  using List = BoundedArray<Real<TestType>, 9>;
  const std::set<std::uint64_t> hashes{
      state_hash(List{}),
      state_hash(List{0}),
      state_hash(List{-Real<TestType>(0)}),
      state_hash(List{1}, List{}),
      state_hash(List{}, List{1}),
      // The first and fifth items meet in one accumulator.
      state_hash(List{1, 0, 0, 0, 2}),
      state_hash(List{2, 0, 0, 0, 1}),
      state_hash(List{-1, 0, 0, 0, -2}),
      state_hash(List{0, 1, 0, 0, 2}),
  };
  CHECK(hashes.size() == 9);
}

TEST_CASE("a difference is the first in field order, with both values", "[core]") {
  const Sample<float> a;
  Sample<float> b;
  b.spans[1].high = 0.1;
  CHECK(difference(a, b) == "spans[1].high: 2 against 0.100000001");
  b.spans.erase(0);
  CHECK(difference(a, b) == "spans.size: 2 against 1");
  b.stance = Stance::prone;
  CHECK(difference(a, b) == "stance: stand against prone");
  b.count = -3;
  CHECK(difference(a, b) == "count: 0 against -3");
  CHECK(first_difference(a, b).value_or(Difference{}).ulps == 3);
  b.on = true;
  CHECK(difference(a, b) == "on: false against true");
}

TEST_BOTH("a difference is in the bits: the zeros differ and a NaN equals itself", "[core]") {
  const Real<TestType> zero = 0;
  const Real<TestType> nan = not_a_number;
  CHECK(first_difference(zero, -zero).value_or(Difference{}).ulps == 1);
  CHECK_FALSE(first_difference(nan, nan));
}

TEST_BOTH("validation names the field and the reason", "[core]") {
  using S = Sample<TestType>;
  const auto after = [](auto change) {
    S sample;
    change(sample);
    const ConfigError error = validate(sample).value_or(ConfigError{"all", "is well"});
    return std::string(error.field.view()) + " " + error.reason.c_str();
  };
  CHECK(after([](S& s) { s.spans[0] = {0.1, 0.1}; }) == "all is well");
  CHECK(after([](S& s) { s.count = -6; }) == "count must be at least -5");
  CHECK(after([](S& s) { s.pairs[0].y = 1.5; }) == "pairs[0].y must be at most 1");
  CHECK(after([](S& s) { s.spans[1].low = 0; }) == "spans[1].low must be above 0");
  CHECK(after([](S& s) { s.spans[1].high = 0; }) == "spans[1].high must be at least 0.1");
  CHECK(after([](S& s) { s.spans[1].low = 3; }) == "spans[1].high must be at least low");
  CHECK(after([](S& s) { s.pairs[0].x = not_a_number; }) == "pairs[0].x must be finite");
  CHECK(after([](S& s) { s.stance = static_cast<Stance>(3); }) == "stance is not a known value");
  CHECK(after([](S& s) { s.spans[0].low = 2e9; }).find("low is too large") != std::string::npos);
  CHECK(after([](S& s) { s.spans[0].low = 1e-20; }).find("low is too small") != std::string::npos);
  CHECK(refused_field(Span<TestType>{3, 2}) == "high");
}

TEST_BOTH("admission zeroes what is tiny and refuses what is huge, at any depth", "[core]") {
  Sample<TestType> sample;
  sample.spans[0] = {-smallest_size / 2, -smallest_size};
  sample.spans[1] = {-largest_size, 0.1};
  REQUIRE(admit(sample));
  CHECK(difference(sample.spans[0], {0, -smallest_size}).empty());
  CHECK(difference(sample.spans[1], {-largest_size, 0.1}).empty());
  for (const double bad : {not_a_number, -infinity, largest_size * 1.001}) {
    sample.spans[1].high = bad;
    CHECK_FALSE(admit(sample));
  }
  auto unknown = static_cast<Stance>(3);
  CHECK_FALSE(admit(unknown));
  Vec2<TestType> input;
  Real<TestType> backward = -frame;
  CHECK_FALSE(admit(input, backward));
}

TEST_CASE("faults accumulate, and a full list is one", "[core]") {
  BoundedArray<int, 1> list;
  Faults faults;
  push_or_report(list, 1, faults);
  CHECK_FALSE(faults);
  push_or_report(list, 2, faults);
  faults |= Faults{true};
  CHECK(difference(faults, {true, false, true}).empty());
}

template <class T>
struct Traveller {
  Vec3<T> velocity{1, 1, 1};
  Transform<T> placed{{1, 1, 1}, {}};
  Transform<T> local{{1, 1, 1}, {}};
  std::array<Vec3<T>, 1> trail{};
  BoundedArray<Ray<T>, 2> rays{Ray<T>{}};

  template <class F>
  static constexpr void fields(F&& f) {
    f("velocity", &Traveller::velocity, {"m/s"});
    f("placed", &Traveller::placed, world_position);
    f("local", &Traveller::local);
    f("trail", &Traveller::trail, world_position);
    f("rays", &Traveller::rays);
  }
};

TEST_BOTH("an origin shift moves world positions at any depth, and nothing else", "[core]") {
  Traveller<TestType> state;
  Traveller<TestType> expected;
  expected.placed.position = {-9, -19, -29};
  expected.trail[0] = expected.rays[0].origin = {-10, -20, -30};
  Traveller<TestType> by_double = state;
  shift_origin(state, Vec3<float>{10, 20, 30});
  shift_origin(by_double, Vec3<double>{10, 20, 30});
  CHECK(difference(state, expected).empty());
  CHECK(difference(by_double, expected).empty());
}

struct Before {
  Real<> kept = 3;

  template <class F>
  static constexpr void fields(F&& f) {
    f("kept", &Before::kept);
  }
};

struct After {
  Real<> kept = 3;
  Real<> gain = 1;
  Real<> trim = 1;
  BoundedArray<Vec2<>, 2> marks{};

  template <class F>
  static constexpr void fields(F&& f) {
    f("kept", &After::kept);
    f("gain", &After::gain, AddedIn(2, {"", Evidence::ours, between(0, 5)}));
    f("trim", &After::trim, AddedIn(2));
    f("marks", &After::marks, AddedIn(3));
  }
};

TEST_CASE("an added field enters the hash only where it differs from its default", "[core]") {
  CHECK(state_hash(After{}) == state_hash(Before{}));
  CHECK(state_hash(std::array<After, 2>{}) == state_hash(std::array<Before, 2>{}));
  CHECK(state_hash(After{3, 0}) != state_hash(After{}));
  CHECK(state_hash(After{3, 2, 1}) != state_hash(After{3, 1, 2}));
  CHECK(state_hash(After{3, 1, 1, {Vec2<>{}}}) != state_hash(After{}));
  CHECK(refused_field(After{3, 6}) == "gain");
}

TEST_CASE("the hash as of a version leaves out only the fields added since", "[core]") {
  const After changed{4, 2, 1, {Vec2<>{}}};
  CHECK(state_hash_as_of(1, changed) == state_hash(Before{4}));
  CHECK(state_hash_as_of(2, changed) == state_hash(After{4, 2}));
  CHECK(state_hash_as_of(3, changed) == state_hash(changed));
}

TEST_CASE("a text that does not fit is cut off and still terminated", "[core]") {
  Text text("n = ");
  text << -12 << ", " << 0.5;
  CHECK(text.view() == "n = -12, 0.5");
  text << std::string(500, 'x') << 7;
  CHECK(text.view().size() == 159);
  CHECK(text.view() == text.c_str());
}

}  // namespace aimstep::test::field_lists
