// `cardtree._native`: episodes that answer in NumPy's arrays. cardtree/gym.py is its only user.

#include <fmt/core.h>
#include <nanobind/nanobind.h>
#include <nanobind/stl/array.h>
#include <nanobind/stl/optional.h>
#include <nanobind/stl/shared_ptr.h>
#include <nanobind/stl/string.h>
#include <nanobind/stl/vector.h>

// nanobind's own arrays cost more than a whole command to hand to NumPy.
#define NPY_NO_DEPRECATED_API NPY_2_0_API_VERSION
#include <numpy/arrayobject.h>

#include <cstring>
#include <deque>

#include "app/bindings/c/content_of.hpp"
#include "app/bindings/python/environment/episode.hpp"

namespace cardtree::environment {
namespace {

namespace nb = nanobind;

[[noreturn]] void raise(const char* module, const char* type, const std::string& message) {
  PyErr_SetString(nb::module_::import_(module).attr(type).ptr(), message.c_str());
  throw nb::python_error{};
}

template <typename T>
T value_of(Result<T> result) {
  if (!result) {
    raise("cardtree", "InputError", to_string(result.errors()));
  }
  return *std::move(result);
}

nb::object checked(PyObject* made) {
  if (made == nullptr) {
    throw nb::python_error{};
  }
  return nb::steal(made);
}

/// A new array with one or two axes, and nothing written in it yet.
template <typename T, int Type>
class Array {
 public:
  explicit Array(std::size_t size) : Array({1, size}, 1) {}
  Array(std::size_t rows, std::size_t columns) : Array({rows, columns}, 2) {}

  T& operator[](std::size_t place) { return data_[place]; }
  /// Fills the row with zeros, and gives it.
  std::span<T> blank_row(std::size_t row) {
    const std::span<T> items{data_ + row * columns_, columns_};
    // In pieces, since a larger fill takes a string instruction that repeats for each byte.
    constexpr std::size_t kPiece = 2000 / sizeof(T);
    for (std::size_t first = 0; first < columns_; first += kPiece) {
      std::memset(&items[first], 0, std::min(kPiece, columns_ - first) * sizeof(T));
    }
    return items;
  }

  nb::object object;

 private:
  Array(std::array<std::size_t, 2> shape, int axes) : columns_(shape[1]) {
    const std::array sizes{static_cast<npy_intp>(shape[0]), static_cast<npy_intp>(shape[1])};
    object = checked(PyArray_SimpleNew(axes, sizes.data() + 2 - axes, Type));
    data_ = static_cast<T*>(PyArray_DATA(reinterpret_cast<PyArrayObject*>(object.ptr())));
  }

  std::size_t columns_;
  T* data_ = nullptr;
};

using Observations = Array<float, NPY_FLOAT32>;
using Masks = Array<std::int8_t, NPY_INT8>;
using Flags = Array<npy_bool, NPY_BOOL>;

std::shared_ptr<Task> make_task(std::uintptr_t content, const std::string& id,
                                const std::string& overrides,
                                const std::optional<std::vector<int>>& seats,
                                const std::string& bot, std::optional<UnitSlots> units,
                                int max_steps) {
  const std::optional<BotKind> kind = parse_bot(bot);
  if (!kind) {
    throw std::invalid_argument{
        fmt::format("there is no bot '{}'; there are random, greedy, learned and search", bot)};
  }
  // NOLINTNEXTLINE(performance-no-int-to-ptr): ctypes gives a handle as a number.
  const Content loaded = c_api::content_of(reinterpret_cast<cardtree_content*>(content)).value();
  const Json keys = value_of(parse_json(overrides, "overrides"));
  return std::make_shared<Task>(value_of(Encounter::link(loaded, id, keys)), seats,
                                BotOptions{*kind}, units, max_steps);
}

/// What one environment and a vector of them have in common.
class Episodes {
 public:
  Episodes(const std::shared_ptr<Task>& task, std::size_t count)
      : observation_size_(task->entries.names.size()), action_count_(task->actions.names.size()) {
    while (episodes_.size() < count) {
      episodes_.emplace_back(task);
    }
  }
  Episodes(const Episodes&) = delete;
  Episodes& operator=(const Episodes&) = delete;
  ~Episodes() = default;

  nb::tuple reset_one(std::optional<std::uint64_t> seed) {
    episodes_.front().reset(seed);
    nb::dict info;
    info[action_mask_] = mask_of_one();
    return nb::make_tuple(observe_one(), info);
  }

  nb::tuple step_one(nb::handle number) {
    const Py_ssize_t action = PyNumber_AsSsize_t(number.ptr(), nullptr);
    if (action == -1 && PyErr_Occurred() != nullptr) {
      throw nb::python_error{};
    }
    check(action);
    Episode& episode = episodes_.front();
    if (!episode.is_running()) {
      raise_reset_needed();
    }
    const Episode::Step step = episode.step(static_cast<Index>(action));
    nb::dict info;
    info[action_mask_] = mask_of_one();
    info[refused_] = step.refused;
    return nb::make_tuple(observe_one(), step.reward, step.terminated, step.truncated, info);
  }

  nb::tuple reset_all(const std::vector<std::optional<std::uint64_t>>& seeds) {
    are_all_ready_ = false;
    for (std::size_t place = 0; place < episodes_.size(); ++place) {
      episodes_[place].reset(seeds.at(place));
    }
    are_all_ready_ = true;
    nb::dict info;
    add_to_info(info, action_mask_, masks());
    return nb::make_tuple(observe_all(), info);
  }

  /// An episode that ended in the last step is reset in place of its action.
  nb::tuple step_all(nb::handle numbers) {
    const nb::object array =
        checked(PyArray_FROMANY(numbers.ptr(), NPY_INT64, 0, 0, NPY_ARRAY_IN_ARRAY));
    auto* given = reinterpret_cast<PyArrayObject*>(array.ptr());
    const std::size_t count = episodes_.size();
    if (PyArray_NDIM(given) != 1 || std::cmp_not_equal(PyArray_DIM(given, 0), count)) {
      throw std::invalid_argument{fmt::format("the actions must have the shape ({},)", count)};
    }
    const std::span actions{static_cast<const std::int64_t*>(PyArray_DATA(given)), count};
    for (const std::int64_t action : actions) {
      check(action);
    }
    if (!std::exchange(are_all_ready_, false)) {
      raise_reset_needed();
    }
    Array<double, NPY_FLOAT64> rewards{count};
    Flags terminated{count};
    Flags truncated{count};
    Flags refused{count};
    std::size_t place = 0;
    for (Episode& episode : episodes_) {
      Episode::Step step;
      if (episode.is_running()) {
        step = episode.step(static_cast<Index>(actions[place]));
      } else {
        episode.reset(std::nullopt);
      }
      rewards[place] = step.reward;
      terminated[place] = static_cast<npy_bool>(step.terminated);
      truncated[place] = static_cast<npy_bool>(step.truncated);
      refused[place++] = static_cast<npy_bool>(step.refused);
    }
    are_all_ready_ = true;
    nb::dict info;
    add_to_info(info, action_mask_, masks());
    add_to_info(info, refused_, refused.object);
    return nb::make_tuple(observe_all(), rewards.object, terminated.object, truncated.object, info);
  }

  nb::object masks() {
    Masks masks{episodes_.size(), action_count_};
    std::size_t row = 0;
    for (const Episode& episode : episodes_) {
      if (!episode.has_begun()) {
        raise_reset_needed();
      }
      episode.mask(masks.blank_row(row++));
    }
    return masks.object;
  }

  nb::object observe_all() {
    Observations observations{episodes_.size(), observation_size_};
    std::size_t row = 0;
    for (const Episode& episode : episodes_) {
      episode.observe(observations.blank_row(row++));
    }
    return observations.object;
  }

  Episode& begun(std::size_t place) {
    if (!episodes_.at(place).has_begun()) {
      raise_reset_needed();
    }
    return episodes_[place];
  }

 private:
  [[noreturn]] static void raise_reset_needed() {
    raise("gymnasium.error", "ResetNeeded", "no episode is going on; call reset() first");
  }

  void check(std::int64_t action) const {
    if (action < 0 || std::cmp_greater_equal(action, action_count_)) {
      throw std::invalid_argument{
          fmt::format("there is no action {}; they go from 0 to {}", action, action_count_ - 1)};
    }
  }

  nb::object observe_one() {
    Observations observation{observation_size_};
    episodes_.front().observe(observation.blank_row(0));
    return observation.object;
  }

  nb::object mask_of_one() {
    Masks mask{action_count_};
    episodes_.front().mask(mask.blank_row(0));
    return mask.object;
  }

  /// Beside each key of a vector's info, Gymnasium wants one that says which environments have it.
  void add_to_info(const nb::dict& info, const nb::str& key, const nb::object& values) const {
    Flags everyone{episodes_.size()};
    std::fill_n(&everyone[0], episodes_.size(), NPY_TRUE);
    info[key] = values;
    info[nb::str("_") + key] = everyone.object;
  }

  std::deque<Episode> episodes_;
  std::size_t observation_size_;
  std::size_t action_count_;
  /// False before the first reset, and after a fault has left some episodes a step behind.
  bool are_all_ready_ = false;
  nb::str action_mask_{"action_mask"};
  nb::str refused_{"refused"};
};

void translate(const std::exception_ptr& thrown, void* /*unused*/) {
  try {
    std::rethrow_exception(thrown);
  } catch (const RulesError& error) {
    PyErr_SetString(nb::module_::import_("cardtree").attr("FaultError").ptr(), error.what());
  }
}

void define(nb::module_& module) {
  if (PyArray_ImportNumPyAPI() < 0) {
    throw nb::python_error{};
  }
  nb::set_leak_warnings(false);
  nb::register_exception_translator(translate);
  module.attr("LAYOUT_VERSION") = kLayoutVersion;

  nb::class_<Task>(module, "Task")
      .def("action_names", [](const Task& task) { return task.actions.names; })
      .def("observation_names", [](const Task& task) { return task.entries.names; });
  module.def("make_task", make_task, nb::arg("content"), nb::arg("id"), nb::arg("overrides"),
             nb::arg("seats").none(), nb::arg("bot"), nb::arg("units").none(),
             nb::arg("max_steps"));

  nb::class_<Episodes>(module, "Episodes")
      .def(nb::init<const std::shared_ptr<Task>&, std::size_t>())
      .def("reset_one", &Episodes::reset_one, nb::arg("seed").none())
      .def("step_one", &Episodes::step_one)
      .def("reset_all", &Episodes::reset_all)
      .def("step_all", &Episodes::step_all)
      .def("masks", &Episodes::masks)
      .def("seed", [](Episodes& all, std::size_t place) { return all.begun(place).seed(); })
      .def("commands",
           [](Episodes& all, std::size_t place) {
             std::vector<std::string> texts;
             for (const Command& command : all.begun(place).commands()) {
               texts.push_back(to_string(command));
             }
             return texts;
           })
      // For the tests of secrets.
      .def("observe_a_guess", [](Episodes& all, std::uint64_t seed) {
        all.begun(0).guess_secrets(seed);
        return all.observe_all();
      });
}

}  // namespace
}  // namespace cardtree::environment

NB_MODULE(_native, module) { cardtree::environment::define(module); }
