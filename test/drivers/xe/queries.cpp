#include "queries.hpp"

#include <algorithm>
#include <cerrno>
#include <cstring>
#include <span>
#include <utility>
#include <vector>

#include "counters.hpp"
#include "product.hpp"

namespace fake_xe {
namespace {

using Bytes = std::vector<std::byte>;
constexpr uint64_t kGibibyte = 1 << 30;

template <class Item>
void append(Bytes& answer, const Item& item) {
  const size_t end = answer.size();
  answer.resize(end + sizeof item);
  std::memcpy(answer.data() + end, &item, sizeof item);
}

/// A list begins with its length, padded to 8 bytes.
void beginList(Bytes& answer, uint64_t length) { append(answer, length); }

void describeConfig(Bytes& answer, const Product& gpu) {
  append(answer, uapi::Config{.revisionAndId = gpu.revision << 16 | gpu.pciId,
                              .hasDeviceMemory = gpu.isDiscrete(),
                              .alignment = kDevicePage,
                              .addressBits = gpu.addressBits,
                              .highestPriority = 2});
}

void describeEngines(Bytes& answer, const Product& gpu) {
  using Id = uapi::EngineId;
  const std::pair<Id::Class, int> classes[] = {{Id::kRender, gpu.renderEngines},
                                               {Id::kCopy, gpu.copyEngines},
                                               {Id::kCompute, gpu.computeEngines}};
  const uint64_t perTile = gpu.renderEngines + gpu.copyEngines + gpu.computeEngines;
  beginList(answer, gpu.tiles * perTile);
  for (uint16_t tile = 0; tile < gpu.tiles; ++tile)
    for (const auto& [engineClass, engines] : classes)
      for (int engine = 0; engine < engines; ++engine)
        append(answer, uapi::EngineEntry{{engineClass, static_cast<uint16_t>(engine), tile}});
}

/// Region 0 is the host's memory, and each tile of a discrete GPU has the next.
void describeRegions(Bytes& answer, const Product& gpu, uint64_t used) {
  const uint16_t deviceRegions = gpu.isDiscrete() ? gpu.tiles : 0;
  const uint64_t size = gpu.deviceGibibytes * kGibibyte;
  beginList(answer, 1 + deviceRegions);
  append(answer, uapi::Region{uapi::Region::kHost, 0, 4096, 16 * kGibibyte});
  for (uint16_t region = 1; region <= deviceRegions; ++region)
    append(answer, uapi::Region{uapi::Region::kDevice, region, kDevicePage, size, used, size});
}

void describeTiles(Bytes& answer, const Product& gpu) {
  constexpr uint64_t kHostRegion = 1;
  beginList(answer, gpu.tiles);
  for (uint16_t tile = 0; tile < gpu.tiles; ++tile)
    append(answer, uapi::Tile{.tile = tile,
                              .id = tile,
                              .clockHertz = gpu.clockHertz,
                              .nearRegions = kHostRegion << (gpu.isDiscrete() ? tile + 1 : 0),
                              .farRegions = kHostRegion,
                              .architecture = gpu.graphics.architecture,
                              .release = gpu.graphics.release,
                              .revision = gpu.graphics.revision});
}

void describeHardware(Bytes& answer, const Product& gpu) {
  using Fact = uapi::HardwareFact;
  // The data-centre GPUs are those without a render engine.
  const bool dataCentre = gpu.renderEngines == 0;
  const std::pair<Fact::Key, uint32_t> facts[] = {
      {Fact::kSlices, gpu.slices},
      {Fact::kSubslices, gpu.slices * (dataCentre ? 16 : 4)},
      {Fact::kUnitsPerSubslice, gpu.unitsPerSubslice},
      {Fact::kMemoryChannels, 8},
      {Fact::kMemoryType, dataCentre ? Fact::kHbm2e : Fact::kGddr6},
      {Fact::kThreadsPerUnit, 8},
      {Fact::kRenderEngines, gpu.renderEngines},
      {Fact::kComputeEngines, gpu.computeEngines},
      {Fact::kL3Banks, 8},
      {Fact::kL3BankKibibytes, 512},
      {Fact::kLocalKibibytes, 128}};
  for (const auto& [key, value] : facts) append(answer, Fact{key, 1, value});
}

void describeTopology(Bytes& answer, const Product& gpu) {
  using uapi::Topology;
  const std::pair<Topology::Part, uint32_t> parts[] = {
      {Topology::kComputeSubslices, gpu.subslices},
      {Topology::kL3Banks, 16},
      {Topology::kUnitsPerSubslice, gpu.unitsPerSubslice}};
  for (uint16_t tile = 0; tile < gpu.tiles; ++tile)
    for (const auto& [part, present] : parts)
      append(answer, Topology{tile, part, sizeof(uint64_t), ~uint64_t{0} >> (64 - present)});
}

void readClock(Bytes& answer, const Product& gpu) {
  const uint64_t now = hostNanoseconds();
  append(
      answer,
      uapi::Clock{.bits = gpu.isXe2() ? 64U : 36U, .ticks = gpuTicks(now), .hostNanoseconds = now});
}

}  // namespace

int answerQuery(uapi::DeviceQuery& query, uint64_t usedDeviceBytes) {
  using Query = uapi::DeviceQuery;
  Bytes answer;
  switch (query.topic) {
    case Query::kConfig: describeConfig(answer, product()); break;
    case Query::kEngines: describeEngines(answer, product()); break;
    case Query::kRegions: describeRegions(answer, product(), usedDeviceBytes); break;
    case Query::kTiles: describeTiles(answer, product()); break;
    case Query::kHardware: describeHardware(answer, product()); break;
    case Query::kTopology: describeTopology(answer, product()); break;
    case Query::kClock: readClock(answer, product()); break;
    default: return EINVAL;
  }
  // The driver asks for the size first.
  if (query.size != 0 && query.answer) {
    std::memcpy(query.answer, answer.data(), std::min<size_t>(query.size, answer.size()));
    if (query.topic == Query::kClock) count(Counter::kReadClock);
  }
  query.size = answer.size();
  return 0;
}

}  // namespace fake_xe
