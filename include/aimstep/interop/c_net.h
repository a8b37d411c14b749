// A match over a network, for C. c_api.h has the rules, and docs/network.md the workings. In
// exactly one C++17 source file, for all of the C interface:
//
//   #define AIMSTEP_IMPLEMENTATION
//   #include "aimstep/interop/c_net.h"
//
// The two sides need the same AIMSTEP_MATCH_PLAYERS.
#ifndef AIMSTEP_C_NET_H
#define AIMSTEP_C_NET_H

#include "aimstep/interop/c_match.h"

// NOLINTBEGIN(modernize-*): this is C
#ifdef __cplusplus
extern "C" {
#endif

enum { AIMSTEP_MAX_PACKET_SIZE = 1200 };

/// Send `byte_count` bytes unreliably, as one datagram.
typedef struct aimstep_packet {
  uint32_t size;
  uint32_t byte_count;  ///< 0: there is nothing to send
  uint64_t peer;        ///< from a server: the client that it is for
  uint8_t bytes[AIMSTEP_MAX_PACKET_SIZE];
} aimstep_packet;

/// What became of a packet. The last four are dropped, and change nothing but their count.
enum {
  AIMSTEP_PACKET_ACCEPTED,
  AIMSTEP_PACKET_ASKS_TO_JOIN,  ///< answer with `aimstep_server_seat` or `aimstep_server_turn_away`
  AIMSTEP_PACKET_REFUSED,
  AIMSTEP_PACKET_MALFORMED,
  AIMSTEP_PACKET_REPEATED,
  AIMSTEP_PACKET_REORDERED,
  AIMSTEP_PACKET_UNEXPECTED
};

/// Why a connection ended, or never began.
enum {
  AIMSTEP_END_NONE,
  AIMSTEP_END_LEFT,
  AIMSTEP_END_TIMED_OUT,
  AIMSTEP_END_DISMISSED,
  AIMSTEP_END_FULL,
  AIMSTEP_END_OTHER_WIRE_VERSION,
  AIMSTEP_END_OTHER_SIMULATION_VERSION,
  AIMSTEP_END_OTHER_CONFIGURATION,
  AIMSTEP_END_OTHER_LEVEL
};

AIMSTEP_API const char* aimstep_end_name(uint32_t end);

/// A field of NetRules, such as "max_rewind": for a server, or a match that clients are made from.
AIMSTEP_API aimstep_status aimstep_match_set_net_rule(aimstep_match* match, const char* name,
                                                      double value);

/// The handshake compares the levels. This adds a number for what your callbacks answer.
AIMSTEP_API aimstep_status aimstep_match_set_world_id(aimstep_match* match, uint64_t id);

// ---- The server

/// A match whose `aimstep_match_step` also serves its clients. Of the input that you give a
/// client's player, only what a player cannot send is read. It poses nobody. While it has clients,
/// it refuses another configuration, level, state or origin.
AIMSTEP_API aimstep_status aimstep_server_create(uint64_t seed, aimstep_match** created);

/// `peer` is your transport's word for who sent it. A packet that is dropped is no error.
AIMSTEP_API aimstep_status aimstep_server_receive(aimstep_match* server, uint64_t peer,
                                                  const void* bytes, uint32_t size, uint32_t* fate);

/// Gives a player that has joined to whoever last asked to join.
AIMSTEP_API aimstep_status aimstep_server_seat(aimstep_match* server, uint32_t id);

/// `end` is AIMSTEP_END_DISMISSED or AIMSTEP_END_FULL.
AIMSTEP_API aimstep_status aimstep_server_turn_away(aimstep_match* server, uint32_t end);

/// Ends the connection of that player's client, and the player leaves.
AIMSTEP_API aimstep_status aimstep_server_dismiss(aimstep_match* server, uint32_t id);

typedef struct aimstep_server_output {
  uint32_t size;
  uint32_t packet_count, departure_count;  ///< of the last step
  uint32_t client_count;
  uint64_t received[AIMSTEP_PACKET_UNEXPECTED + 1];  ///< so far, by fate
} aimstep_server_output;

AIMSTEP_API aimstep_status aimstep_server_get_output(aimstep_match* server,
                                                     aimstep_server_output* output);
AIMSTEP_API aimstep_status aimstep_server_get_packet(aimstep_match* server, uint32_t index,
                                                     aimstep_packet* packet);

/// Its player has left the match.
typedef struct aimstep_departure {
  uint32_t size;
  uint32_t id;
  uint64_t peer;
  uint32_t end;
  uint32_t reserved;
} aimstep_departure;

AIMSTEP_API aimstep_status aimstep_server_get_departure(aimstep_match* server, uint32_t index,
                                                        aimstep_departure* departure);

/// net/server_parts.hpp says what each counts.
typedef struct aimstep_seat {
  uint32_t size;
  uint32_t taken;
  uint64_t peer;
  int64_t rewind;
  uint64_t missed_commands, limited_rewinds, states_sent, lost_events;
} aimstep_seat;

AIMSTEP_API aimstep_status aimstep_server_get_seat(aimstep_match* server, uint32_t id,
                                                   aimstep_seat* seat);

// ---- The client

/// Use it on one thread at a time.
typedef struct aimstep_client aimstep_client;

/// It takes the configuration, the rules, the level and the scene's callbacks of `like`, which may
/// then be destroyed. It starts to join. Give a new `session` each time, such as a random number.
AIMSTEP_API aimstep_status aimstep_client_create(aimstep_match* like, uint64_t session,
                                                 aimstep_client** created);
AIMSTEP_API aimstep_status aimstep_client_destroy(aimstep_client* client);
AIMSTEP_API const char* aimstep_client_last_error(const aimstep_client* client);

/// Predicts what the server will place. `place` is called before each tick, again in a replay, and
/// returns how many it has filled in. Without it, a mover keeps its motion until a snapshot comes.
AIMSTEP_API aimstep_status aimstep_client_set_placer(
    aimstep_client* client,
    uint32_t (*place)(void* user, int64_t tick, aimstep_placement* placements, uint32_t capacity),
    void* user);

AIMSTEP_API aimstep_status aimstep_client_receive(aimstep_client* client, const void* bytes,
                                                  uint32_t size, uint32_t* fate);

/// The next three steps each give a goodbye to send.
AIMSTEP_API aimstep_status aimstep_client_disconnect(aimstep_client* client);

enum { AIMSTEP_CLIENT_JOINING = 1, AIMSTEP_CLIENT_PLAYING, AIMSTEP_CLIENT_ENDED };

/// net/client_parts.hpp says more of each.
typedef struct aimstep_client_output {
  uint32_t size;
  uint32_t status, end;
  uint32_t id;  ///< of its player; 0 until it has one
  uint64_t servers_value;
  int64_t tick;  ///< the newest that it has predicted
  int64_t view_tick;
  uint64_t corrections;
  uint64_t received[AIMSTEP_PACKET_UNEXPECTED + 1];
  uint32_t ticks, corrected, faults;
  uint32_t other_count, event_count, confirmed_count;
  int32_t health;  ///< main health, as the server last told it
  aimstep_vec3 display_offset;
  aimstep_vec2 display_turn;
} aimstep_client_output;

/// Call it at the tick rate, and send the packet. It reads what a player may send, and `aim_at`.
AIMSTEP_API aimstep_status aimstep_client_step(aimstep_client* client, const aimstep_input* input,
                                               aimstep_client_output* output,
                                               aimstep_packet* packet);

/// Its own character, as predicted.
AIMSTEP_API aimstep_status aimstep_client_get_player(aimstep_client* client,
                                                     aimstep_output* output);
AIMSTEP_API aimstep_status aimstep_client_get_ammunition(aimstep_client* client, uint32_t slot,
                                                         aimstep_ammunition* ammunition);

/// Its own events, and the shots that it sees others fire.
AIMSTEP_API aimstep_status aimstep_client_get_event(aimstep_client* client, uint32_t index,
                                                    aimstep_event* event);

/// The server's events.
AIMSTEP_API aimstep_status aimstep_client_get_confirmed(aimstep_client* client, uint32_t index,
                                                        aimstep_match_event* event);

/// Another player or a target, between two snapshots. net/seen.hpp says more of each.
typedef struct aimstep_seen_body {
  uint32_t size;
  uint32_t id, life, team, kind;
  aimstep_vec3 position, velocity;
  float radius, height;
  aimstep_quat rotation;  ///< of a target; the rest is of a player
  float yaw, pitch, facing, heading;
  float crouch, lowered, raised;
  uint32_t stance, dive, weapon;
  uint32_t grounded, aiming, climbing, sliding, unarmed, reloading, streaming;
  aimstep_vec3 pelvis, neck, head;  ///< these and the limbs are from its feet
  aimstep_vec3 arms[2][3], legs[2][3];
} aimstep_seen_body;

AIMSTEP_API aimstep_status aimstep_client_get_other(aimstep_client* client, uint32_t index,
                                                    aimstep_seen_body* body);

/// Any field of the MatchState that it predicts, such as "movers[0].shape.position.z".
AIMSTEP_API aimstep_status aimstep_client_get_state(aimstep_client* client, const char* path,
                                                    double* value);

#ifdef __cplusplus
}
#endif
// NOLINTEND(modernize-*)

#endif

#if defined(AIMSTEP_IMPLEMENTATION) && !defined(AIMSTEP_NET_IMPLEMENTED)
#define AIMSTEP_NET_IMPLEMENTED
#include "aimstep/interop/c_match.h"
#include "aimstep/interop/detail/c_client_functions.hpp"
#include "aimstep/interop/detail/c_server_functions.hpp"
#endif
