// Rewrites a command's wait list into events that the adapter's driver can wait for.
#include "base/on_exit.hpp"
#include "core/backend.hpp"
#include "core/threading/event_callbacks.hpp"

namespace urchin {
namespace {

/// Opens a gate in one context when an event of another has ended.
struct Bridge final : Notice {
  void reached() override {
    bool hasFailed = false;
    try {
      auto status = source->status();
      hasFailed = status.ok() && *status == UR_EVENT_STATUS_ERROR;
    } catch (const std::bad_alloc&) {  // NOLINT(bugprone-empty-catch): it has ended all the same.
    }
    open(hasFailed);
  }

  Ref<Event> source;
  std::function<void(bool)> open;
};

Result<Ref<Event>> bridgeInto(Context& context, Event& source) {
  auto bridge = std::make_unique<Bridge>();
  UR_TRY_ASSIGN(Gate gate, Event::makeGate(context, source.command()));
  bridge->source = source;
  bridge->open = std::move(gate.open);
  const OnExit openIfUnsent([&] {
    if (bridge) bridge->open(false);
  });
  UR_TRY(source.flush());
  UR_TRY(source.notifyAt(UR_EXECUTION_INFO_COMPLETE, bridge.get()));
  [[maybe_unused]] const Notice* ownedByDriver = bridge.release();
  return std::move(gate.event);
}

}  // namespace

void Submission::resolveStandIns() {
  const auto isReal = [](Event* event) { return !isToken(event) && !event->isStandIn(); };
  if (std::all_of(waits.begin(), waits.end(), isReal)) return;
  resolved = std::make_unique<std::vector<Ref<Event>>>();
  for (Event* event : waits) {
    if (Ref<Event> real = holdEvent(event)->real()) resolved->push_back(std::move(real));
  }
  waits = {resolved->data(), resolved->size()};
}

bool Submission::waitsForNativeWork() const {
  return std::any_of(waits.begin(), waits.end(),
                     [](const Event* event) { return event->isImported(); });
}

Status Submission::bridgeOtherContexts(Context& context) {
  const auto isForeign = [&](const Event* event) {
    return &event->context().original() != &context.original();
  };
  if (std::none_of(waits.begin(), waits.end(), isForeign)) [[likely]]
    return {};
  auto bridged = std::make_unique<std::vector<Ref<Event>>>(waits.begin(), waits.end());
  for (Ref<Event>& event : *bridged) {
    if (!isForeign(event.get())) continue;
    UR_TRY_ASSIGN(event, bridgeInto(context, *event));
  }
  resolved = std::move(bridged);
  waits = {resolved->data(), resolved->size()};
  return {};
}

}  // namespace urchin
