#include "loader/reporting/sink.hpp"

#include <algorithm>
#include <mutex>
#include <vector>

#include "layers/stack.hpp"
#include "loader/reporting/subscribers.hpp"
#include "loader/state/adapter.hpp"
#include "loader/state/loader_log.hpp"
#include "loader/state/route.hpp"

namespace urchin::loader {

void refreshTaps() noexcept try {
  static constinit std::mutex mutex;
  std::unique_lock lock(mutex);
  const auto stack = currentLayers();
  const log::Channel::Tap tap{
      std::min(subscribedLevel(), stack ? stack->timelineLevel() : log::Level::Quiet),
      [](const log::Record& record) {
        offerToSubscribers(record);
        if (const auto now = currentLayers()) now->addToTimeline(record);
      }};
  for (log::Channel* channel : {&loaderLog, &layers::validationLog}) channel->setTap(tap);
  // The tracing channel is not connected to the timeline, which has the calls already.
  layers::tracingLog.setTap({subscribedLevel(), offerToSubscribers});
  for (const Adapter* adapter = Adapter::first(); adapter; adapter = adapter->next()) {
    if (adapter->log()) adapter->log()->setTap(tap);
  }
  lock.unlock();
  for (const Adapter* adapter = Adapter::first(); adapter; adapter = adapter->next())
    adapter->sendLogLevel();
} catch (...) {
  // There is no memory for a channel's state, so that channel stays quiet.
}

void reportFailure(log::Channel& channel, const char* function, const void* owner,
                   const Failure& failure) noexcept try {
  const std::string text = describeFailure(function, failure);
  const log::Record record{channel.component(),
                           failure.isProbe ? log::Level::Debug : log::Level::Error, text,
                           failure.where};
  const Adapter* only = Adapter::owning(owner);
  std::vector<const Adapter*> concerned;
  for (const Adapter* adapter = Adapter::first(); adapter; adapter = adapter->next()) {
    if (adapter->handle() && (!only || adapter == only)) concerned.push_back(adapter);
  }

  // Set the last error before the callbacks run, since a callback may ask for it. Set it again
  // afterwards, in case a callback made a failing call of its own.
  for (const Adapter* adapter : concerned) adapter->noteFailure(text);
  channel.write(record);
  std::vector<std::pair<log::Callback::AnyFunction, void*>> served;
  for (const Adapter* adapter : concerned) {
    // An application often gives all adapters the same callback, which should be called only once.
    const log::Callback::Target target = adapter->log()->callback();
    const std::pair identity(target.function, target.data);
    if (record.level < target.level || std::count(served.begin(), served.end(), identity)) continue;
    served.push_back(identity);
    adapter->log()->notify(record);
  }
  for (const Adapter* adapter : concerned) adapter->noteFailure(text);
} catch (...) {
  // There is no memory for the record.
}

}  // namespace urchin::loader
