// Command graphs, which libsycl runs as command buffers.
#include "support.hpp"

namespace {

namespace experimental = sycl::ext::oneapi::experimental;
using Graph = experimental::command_graph<>;
using After = experimental::property::node::depends_on;
using Updatable = experimental::property::graph::updatable;
using Word = std::uint32_t;

constexpr std::size_t count = 64;

struct Add {
  Word* data;
  Word amount;
  void operator()(sycl::id<1> i) const { data[i] += amount; }
};

struct Scale {
  Word* data;
  Word factor;
  void operator()(sycl::id<1> i) const { data[i] *= factor; }
};

struct Hash {
  Word* data;
  SlowHash hash = slowHash;
  void operator()() const { *data = hash(*data); }
};

template <typename Kernel>
auto forEach(Kernel kernel) {
  return [=](sycl::handler& h) { h.parallel_for(sycl::range(count), kernel); };
}

auto hash(Word* data) {
  return [=](sycl::handler& h) { h.single_task(Hash{data}); };
}

auto all(Word value) {
  return [=](std::size_t) { return value; };
}

}  // namespace

TEST(deviceHasFullGraphSupport) {
  CHECK(sycl::device().has(sycl::aspect::ext_oneapi_limited_graph));
  CHECK(sycl::device().has(sycl::aspect::ext_oneapi_graph));
}

TEST(explicitDiamondOnAnOutOfOrderQueue) {
  DrainedQueue queue;
  const Usm<Word> values(queue, 4);
  Word* data = values.get();
  Graph graph(queue);
  const auto top = graph.add(hash(data));
  const auto left = graph.add([=](sycl::handler& h) { h.copy(data, data + 1, 1); }, After(top));
  const auto right = graph.add(
      [=](sycl::handler& h) { h.single_task([=, slow = slowHash] { data[2] = slow(data[0]); }); },
      After(top));
  graph.add([=](sycl::handler& h) { h.single_task([=] { data[3] = data[1] + data[2]; }); },
            After(left, right));
  const auto executable = graph.finalize();
  inRounds([&](Word seed) {
    data[0] = seed;
    queue.ext_oneapi_graph(executable).wait();
    CHECK_DATA_EQ(values[3], slowHash(seed) + slowHash(slowHash(seed)));
  });
}

TEST(recordedUsmCommandsRunOnlyWhenSubmitted) {
  sycl::queue queue = inOrderQueue();
  Usm<Word> data(queue, count, sycl::usm::alloc::device);
  const Usm<Word> result(queue, count);
  Graph graph(queue);
  graph.begin_recording(queue);
  queue.fill(data.get(), 5U, count);
  queue.memset(data.get(), 0, sizeof(Word));
  queue.submit(forEach(Add{data.get(), 2}));
  queue.copy(data.get(), result.get(), count);
  graph.end_recording();
  const auto executable = graph.finalize();
  checkEach(data.read(), count, all(0));
  queue.ext_oneapi_graph(executable).wait();
  checkEach(result, count, [](std::size_t i) { return i == 0 ? 2 : 7; });
}

TEST(recordedPrefetchKeepsTheOrder) {
  sycl::queue queue = inOrderQueue();
  const Usm<Word> words(queue, 2);
  Graph graph(queue);
  graph.begin_recording(queue);
  queue.submit(hash(&words[0]));
  queue.prefetch(words.get(), 2 * sizeof(Word));
  queue.copy(&words[0], &words[1], 1);
  graph.end_recording();
  queue.ext_oneapi_graph(graph.finalize()).wait();
  CHECK_DATA_EQ(words[1], slowHash(0));
}

TEST(recordedBufferCommands) {
  DrainedQueue queue;
  const std::vector<int> input = iota(count);
  std::vector<int> output(count);
  sycl::buffer<int> first(count);
  sycl::buffer<int> second(count);
  Graph graph(queue, experimental::property::graph::assume_buffer_outlives_graph{});
  graph.begin_recording(queue);
  queue.submit([&](sycl::handler& h) { h.copy(input.data(), sycl::accessor(first, h)); });
  queue.submit([&](sycl::handler& h) { h.fill(sycl::accessor(second, h), 100); });
  queue.submit([&](sycl::handler& h) {
    const sycl::accessor from(first, h, sycl::read_only);
    const sycl::accessor to(second, h);
    h.parallel_for(sycl::range(count), [=](sycl::id<1> i) { to[i] += from[i]; });
  });
  queue.submit([&](sycl::handler& h) { h.copy(sycl::accessor(second, h), output.data()); });
  graph.end_recording();
  queue.ext_oneapi_graph(graph.finalize()).wait();
  checkEach(output, count, [](std::size_t i) { return 100 + i; });
}

TEST(submissionsToTwoQueuesRunOneAfterAnother) {
  DrainedQueue first;
  DrainedQueue second(first.get_context(), first.get_device());
  const Usm<Word> value(first, 1);
  Graph graph(first);
  graph.add(hash(value.get()));
  const auto executable = graph.finalize();
  Word expected = 0;
  inRounds([&](Word) {
    first.ext_oneapi_graph(executable);
    second.ext_oneapi_graph(executable);
  });
  first.wait();
  second.wait();
  inRounds([&](Word) { expected = slowHash(slowHash(expected)); });
  CHECK_DATA_EQ(value[0], expected);
}

TEST(subGraphRunsInItsPlace) {
  DrainedQueue queue;
  const Usm<Word> data(queue, count);
  Graph inner(queue);
  inner.add(forEach(Scale{data.get(), 10}));
  const auto child = inner.finalize();
  Graph outer(queue);
  const auto before = outer.add(forEach(Add{data.get(), 1}));
  const auto nested =
      outer.add([&](sycl::handler& h) { h.ext_oneapi_graph(child); }, After(before));
  outer.add(forEach(Add{data.get(), 2}), After(nested));
  queue.ext_oneapi_graph(outer.finalize()).wait();
  checkEach(data, count, all(12));
  queue.ext_oneapi_graph(child).wait();
  checkEach(data, count, all(120));
}

TEST(hostTaskRunsBetweenKernels) {
  DrainedQueue queue;
  const Usm<Word> value(queue, 1);
  Word* data = value.get();
  Graph graph(queue);
  const auto before = graph.add(hash(data));
  const auto task =
      graph.add([=](sycl::handler& h) { h.host_task([=] { *data += 1; }); }, After(before));
  graph.add(hash(data), After(task));
  const auto executable = graph.finalize();
  inRounds([&](Word seed) {
    *data = seed;
    queue.ext_oneapi_graph(executable).wait();
    CHECK_DATA_EQ(*data, slowHash(slowHash(seed) + 1));
  });
}

TEST(dynamicParametersAndRange) {
  sycl::queue queue = inOrderQueue();
  const Usm<Word> first(queue, count);
  const Usm<Word> second(queue, count);
  Graph graph(queue);
  // DPC++ 2025.3 deprecates the only constructor that it has.
#pragma clang diagnostic push
#pragma clang diagnostic ignored "-Wdeprecated-declarations"
  experimental::dynamic_parameter<Word*> data(graph, first.get());
  experimental::dynamic_parameter<Word> amount(graph, 3);
#pragma clang diagnostic pop
  auto node = graph.add([&](sycl::handler& h) {
    h.set_arg(0, data);
    h.set_arg(1, amount);
    h.parallel_for(sycl::range(count), Add{first.get(), 3});
  });
  auto executable = graph.finalize(Updatable{});
  queue.ext_oneapi_graph(executable);
  data.update(second.get());
  amount.update(8);
  node.update_range(sycl::range(count / 2));
  executable.update(node);
  queue.ext_oneapi_graph(executable).wait();
  checkEach(first, count, all(3));
  checkEach(second, count, [](std::size_t i) { return i < count / 2 ? 8 : 0; });
}

TEST(dynamicCommandGroupSwitchesKernels) {
  sycl::queue queue = inOrderQueue();
  const Usm<Word> data(queue, count);
  Graph graph(queue);
  experimental::dynamic_command_group group(
      graph, {forEach(Add{data.get(), 3}), forEach(Scale{data.get(), 5})});
  const auto node = graph.add(group);
  auto executable = graph.finalize(Updatable{});
  queue.ext_oneapi_graph(executable);
  group.set_active_index(1);
  executable.update(node);
  queue.ext_oneapi_graph(executable).wait();
  checkEach(data, count, all(15));
}

TEST(wholeGraphUpdate) {
  sycl::queue queue = inOrderQueue();
  const auto record = [&](Word* data, Word amount) {
    Graph graph(queue);
    graph.begin_recording(queue);
    queue.submit(forEach(Add{data, amount}));
    queue.submit(forEach(Scale{data, amount}));
    graph.end_recording();
    return graph;
  };
  const Usm<Word> first(queue, count);
  const Usm<Word> second(queue, count);
  auto executable = record(first.get(), 3).finalize(Updatable{});
  queue.ext_oneapi_graph(executable);
  executable.update(record(second.get(), 7));
  queue.ext_oneapi_graph(executable).wait();
  checkEach(first, count, all(9));
  checkEach(second, count, all(49));
}
