#include "host.hpp"

#include <algorithm>
#include <charconv>
#include <csignal>
#include <cstring>
#include <thread>

namespace game {
namespace {

volatile std::sig_atomic_t stop_asked = 0;

ENetAddress loopback(std::uint16_t port) {
  return {ENET_HOST_TO_NET_32(0x7F000001), port};
}

}  // namespace

Transport::Transport(std::uint16_t port, std::size_t most_peers) {
  const ENetAddress address = loopback(port);
  if (enet_initialize() == 0) host_ = enet_host_create(&address, most_peers, 1, 0, 0);
}

Transport::~Transport() {
  for (const auto& peer : peers_) enet_peer_disconnect_now(peer.second, 0);
  if (host_ != nullptr) enet_host_destroy(host_);
  enet_deinitialize();
}

void Transport::call(std::uint16_t port) {
  const ENetAddress address = loopback(port);
  enet_host_connect(host_, &address, 1, 0);
}

void Transport::poll(const Receive& receive, const std::function<void(std::uint64_t)>& lose) {
  for (ENetEvent event; enet_host_service(host_, &event, 0) > 0;) {
    const auto known = std::find_if(peers_.begin(), peers_.end(),
                                    [&](const auto& peer) { return peer.second == event.peer; });
    if (event.type == ENET_EVENT_TYPE_CONNECT) {
      peers_[next_peer_++] = event.peer;
      // Otherwise ENet drops unreliable packets whenever the round trip varies.
      enet_peer_throttle_configure(event.peer, ENET_PEER_PACKET_THROTTLE_INTERVAL, 2, 0);
    } else if (event.type == ENET_EVENT_TYPE_RECEIVE) {
      if (known != peers_.end())
        receive(known->first, event.packet->data, event.packet->dataLength);
      enet_packet_destroy(event.packet);
    } else if (known != peers_.end()) {
      lose(known->first);
      peers_.erase(known);
    }
  }
}

void Transport::send(const aimstep::NetPacket& packet) {
  const auto peer = peers_.find(packet.peer);
  if (peer == peers_.end() || packet.size() == 0) return;
  ENetPacket* made = enet_packet_create(packet.data(), packet.size(), ENET_PACKET_FLAG_UNSEQUENCED);
  if (made != nullptr && enet_peer_send(peer->second, 0, made) != 0) enet_packet_destroy(made);
  enet_host_flush(host_);
}

Ticker::Ticker(std::int32_t rate, std::int64_t seconds)
    : period_(Clock::duration(std::chrono::seconds(1)) / rate),
      end_(next_ + std::chrono::seconds(seconds)) {
  for (const int signal : {SIGINT, SIGTERM}) std::signal(signal, [](int) { stop_asked = 1; });
}

/// After a long stall it does not rush to make up for all of it.
bool Ticker::wait() {
  next_ = std::max<Clock::time_point>(next_ + period_, Clock::now() - 10 * period_);
  std::this_thread::sleep_until(next_);
  return stop_asked == 0 && next_ < end_;
}

std::optional<std::int64_t> whole_number(const char* text, std::int64_t most) {
  const char* const end = text + std::strlen(text);
  std::int64_t number = 0;
  const auto read = std::from_chars(text, end, number);
  if (read.ec != std::errc() || read.ptr != end || number < 0 || number > most) return std::nullopt;
  return number;
}

}  // namespace game
