// One direction of a simulated network (O), for tests and tools. The same seed gives the same
// fates.
#pragma once

#include <cstddef>
#include <cstdint>

#include "aimstep/core/faults.hpp"
#include "aimstep/core/random.hpp"
#include "aimstep/core/time.hpp"
#include "aimstep/net/packet.hpp"

namespace aimstep {

/// It may change on any tick: a `loss` of 1 is an outage.
template <class T = float>
struct LinkConfig {
  Real<T> delay = 0;   ///< one way
  Real<T> jitter = 0;  ///< each delay is off by up to this, evenly either way, but not below 0
  Real<T> loss = 0;    ///< this and the next two are chances, for each packet
  Real<T> duplication = 0;
  Real<T> reordering = 0;    ///< that it is held back, beside what jitter does
  Real<T> held_back = 0.05;  ///< for this long

  template <class F>
  static constexpr void fields(F&& f) {
    const FieldInfo time{"s", Evidence::ours, between(0, 10)};
    const FieldInfo chance{"", Evidence::ours, between(0, 1)};
    f("delay", &LinkConfig::delay, time);
    f("jitter", &LinkConfig::jitter, time);
    f("loss", &LinkConfig::loss, chance);
    f("duplication", &LinkConfig::duplication, chance);
    f("reordering", &LinkConfig::reordering, chance);
    f("held_back", &LinkConfig::held_back, time);
  }
};

namespace detail {

inline constexpr std::int64_t link_parts = 256;  // of a tick

struct PacketInFlight {
  std::int64_t due = -1;  ///< in parts of a tick; -1 for a free place
  std::uint64_t order = 0;
  NetPacket packet{};
};

}  // namespace detail

/// `Capacity` packets may be on their way.
template <std::size_t Capacity = 256>
struct LinkState {
  Random random{};            ///< seed it
  std::uint64_t packets = 0;  ///< this and the next: that it was given
  std::uint64_t bytes = 0;
  BoundedArray<detail::PacketInFlight, Capacity> in_flight;
};

/// An empty packet is not sent. One that finds the link full is lost, which is a fault.
template <class T, std::size_t Capacity>
Faults send(LinkState<Capacity>& link, const LinkConfig<T>& config, const NetPacket& packet,
            Tick tick) {
  Faults faults;
  faults.bad_input = !is_valid(tick);
  if (faults || packet.size() == 0) return faults;
  ++link.packets;
  link.bytes += packet.size();
  const auto happens = [&](Real<T> chance) { return draw<T>(link.random) < chance || chance >= 1; };
  const bool lost = happens(config.loss);
  const int copies = happens(config.duplication) ? 2 : 1;
  for (int copy = 0; copy < copies && !lost; ++copy) {
    Real<T> delay = maximum(config.delay + config.jitter * (2 * draw<T>(link.random) - 1), 0);
    if (happens(config.reordering)) delay += config.held_back;
    const std::int64_t parts = to_integer(delay * (tick.rate * detail::link_parts) + 0.5);
    const detail::PacketInFlight flight{tick.index * detail::link_parts + parts, link.packets,
                                        packet};
    auto* place = link.in_flight.begin();
    while (place != link.in_flight.end() && place->due >= 0) ++place;
    if (place != link.in_flight.end()) {
      *place = flight;
    } else {
      push_or_report(link.in_flight, flight, faults);
    }
  }
  return faults;
}

/// Calls `deliver(packet)` on those that have arrived by the start of `tick`, the earliest first.
template <std::size_t Capacity, class Deliver>
void step(LinkState<Capacity>& link, Tick tick, Deliver&& deliver) {
  while (is_valid(tick)) {
    detail::PacketInFlight* first = nullptr;
    for (detail::PacketInFlight& flight : link.in_flight) {
      if (flight.due < 0 || flight.due > tick.index * detail::link_parts) continue;
      if (first == nullptr || flight.due < first->due ||
          (flight.due == first->due && flight.order < first->order)) {
        first = &flight;
      }
    }
    if (first == nullptr) return;
    deliver(static_cast<const NetPacket&>(first->packet));
    first->due = -1;
  }
}

}  // namespace aimstep
