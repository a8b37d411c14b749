// All that aimstep leaves to its host: a socket, a clock, and a way to stop.
#pragma once

#include <enet/enet.h>

#include <aimstep/net/packet.hpp>
#include <chrono>
#include <cstdint>
#include <functional>
#include <map>
#include <optional>

namespace game {

/// ENet on 127.0.0.1. Everything goes unreliably and in no order: aimstep sees to both.
class Transport {
 public:
  /// The peer, and its bytes. A peer's number is never used again.
  using Receive = std::function<void(std::uint64_t, const std::uint8_t*, std::size_t)>;

  /// Port 0 takes any that is free.
  Transport(std::uint16_t port, std::size_t most_peers);
  Transport(const Transport&) = delete;
  Transport& operator=(const Transport&) = delete;
  ~Transport();

  explicit operator bool() const { return host_ != nullptr; }
  std::uint16_t port() const { return host_->address.port; }

  /// The first peer to connect is number 0, which is where a client's packets go.
  void call(std::uint16_t port);

  /// `lose(peer)` is for one whose connection has closed.
  void poll(const Receive& receive, const std::function<void(std::uint64_t)>& lose);
  void send(const aimstep::NetPacket& packet);

 private:
  ENetHost* host_ = nullptr;
  std::map<std::uint64_t, ENetPeer*> peers_;
  std::uint64_t next_peer_ = 0;
};

/// Paces ticks by the wall clock, until the time is up or SIGINT or SIGTERM comes.
class Ticker {
 public:
  Ticker(std::int32_t rate, std::int64_t seconds);

  /// Waits for the next tick. False when it is time to stop.
  bool wait();

 private:
  using Clock = std::chrono::steady_clock;

  Clock::duration period_;
  Clock::time_point next_ = Clock::now();
  Clock::time_point end_;
};

/// Nothing unless all of the text is a whole number from 0 to `most`.
std::optional<std::int64_t> whole_number(const char* text, std::int64_t most);

}  // namespace game
