#include "host/host.hpp"

#include <algorithm>
#include <deque>
#include <utility>

#include "b17/kit/outside.hpp"

namespace b17::interp {

Cell data_cell(const DataType& data, std::string_view constructor,
               std::initializer_list<Cell> fields) {
  Cell cell = Cell::compound(Tag::Data, fields);
  cell.set_constructor(data,
                       *std::ranges::find(data.constructors, constructor, &DataConstructor::name));
  return cell;
}

const DataType& Host::io_type(std::string_view name) const { return find_io(module_, name)->data; }

Cell Host::stream(std::string_view constructor, std::initializer_list<Cell> fields) const {
  return data_cell(io_type("Stream"), constructor, fields);
}

Cell Host::add(std::unique_ptr<Device> device, std::initializer_list<Cell> models) {
  Cell token = Cell::compound(Tag::Tuple, 1);
  token.append(Cell::integer(++opened_));
  Cell handle = Cell::compound(Tag::Tuple, 1 + models.size());
  handle.append(token);
  for (const Cell& model : models) handle.append(model);
  open_.emplace(opened_, Open{std::move(token), std::move(device)});
  return handle;
}

Cell Host::add_reader(std::unique_ptr<Input> input, Cell stream) {
  return add(std::move(input),
             {std::move(stream), bytes_cell(""), Cell::boolean(false), Cell::boolean(false)});
}

Cell Host::add_writer(std::unique_ptr<Output> output, Cell stream) {
  const Cell written = bytes_cell(output->all_written());
  return add(std::move(output),
             {std::move(stream), written, Cell::boolean(true), Cell::boolean(false)});
}

Cell Host::add_server(std::unique_ptr<Device> server) { return add(std::move(server), {}); }

// They pass for the standard streams, so that they meet the `requires` of a `main`.
Cell Host::from_stand_in(const Cell& fake) {
  if (fake.object().constructor == io_type("FakeWriter").constructors.data()) {
    return add_writer(std::make_unique<Output>(bytes_in(fake[0]), fake[1].is(true)),
                      stream(std::exchange(has_stdout_, true) ? "Stderr" : "Stdout"));
  }
  std::deque<std::string> chunks;
  for (const Cell& chunk : fake[0].items()) chunks.push_back(bytes_in(chunk));
  return add_reader(std::make_unique<Input>(std::move(chunks), fake[1].is(true)), stream("Stdin"));
}

Cell Host::to_stand_in(const Cell& handle, Type fake) const {
  if (&fake.data() == &io_type("FakeWriter")) {
    const auto& output = device<Output>(handle);
    return data_cell(fake.data(), "FakeWriter",
                     {bytes_cell(output.all_written()), Cell::boolean(output.is_full())});
  }
  const auto& input = device<Input>(handle);
  Cell chunks = Cell::compound(Tag::Sequence, 0);
  for (const std::string& chunk : input.unread_chunks()) chunks.append(bytes_cell(chunk));
  return data_cell(fake.data(), "FakeReader", {chunks, Cell::boolean(input.fails())});
}

void Host::finish(Device& device) {
  const Errno loss = device.finish();
  if (loss_ == 0) loss_ = loss;
}

void Host::close(const Cell& handle) {
  finish(device<Device>(handle));
  open_.erase(handle[kToken][0].word());
}

void Host::close_dropped() {
  std::erase_if(open_, [&](const auto& entry) {
    const auto& [token, device] = entry.second;
    if (!token.is_shared()) finish(*device);
    return !token.is_shared();
  });
}

Errno Host::close_all() {
  for (const auto& [number, each] : open_) finish(*each.device);
  open_.clear();
  opened_ = 0;
  has_stdout_ = false;
  return std::exchange(loss_, 0);
}

}  // namespace b17::interp
