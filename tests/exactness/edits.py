"""What people do to schemas. Each edit changes a model in place."""

from copy import deepcopy

from tests.exactness import model as m


def _some_field(random, model):
    message = random.choice([each for each in model.messages if each.members])
    return message, random.choice(message.members)


def _some_member(random, model):
    holder = random.choice([each for each in model.types if each.members])
    return holder, random.choice(holder.members)


def retype(random, model):
    _some_field(random, model)[1].type = m.draw_type(random, model)


def retype_to_a_neighbour(random, model):
    field = _some_field(random, model)[1]
    text_like = ["string", "bytes", "Part", "google.protobuf.StringValue"]
    numeric = [*m.SCALARS[:-2], "Mode", "Mode", "google.protobuf.Int32Value"]
    choices = text_like if field.type in text_like else numeric
    field.type = random.choice([c for c in choices if c not in ("Part", "Mode") or model.named(c)])


def relabel(random, model):
    field = _some_field(random, model)[1]
    field.label, field.oneof = random.choice(m.LABELS), None


def change_an_option(random, model):
    field = _some_field(random, model)[1]
    option, choices = random.choice(
        [
            ("key", m.KEY_TYPES),
            ("default", [None, 0, 1, 2]),
            ("json_name", [None, "j", *m.FIELD_NAMES]),
            ("packed", [True, False]),
            ("delimited", [not field.delimited]),
            ("verify_utf8", [False]),
        ]
    )
    setattr(field, option, random.choice(choices))


def change_oneofs(random, model):
    message, _ = _some_field(random, model)
    oneof = random.choice([None, "choice", "other"])
    for field in random.sample(message.members, random.randint(1, len(message.members))):
        field.oneof = oneof


def rename(random, model):
    holder, member = _some_member(random, model)
    if not holder.is_enum and random.random() < 0.3:
        member.json_name = member.name
    member.name = m.free_name(random, holder)


def renumber(random, model):
    holder, member = _some_member(random, model)
    member.number = m.free_number(random, holder) + m.FIRST_EXTENSION * (random.random() < 0.1)


def swap(random, model):
    holder, one = _some_member(random, model)
    other = random.choice(holder.members)
    part = random.choice(["name", "number"])
    mine, theirs = getattr(one, part), getattr(other, part)
    setattr(one, part, theirs)
    setattr(other, part, mine)


def delete(random, model):
    holder, member = _some_member(random, model)
    holder.members.remove(member)
    if random.random() < 0.7 and member.number < m.FIRST_EXTENSION:
        holder.reserved.append(member.number)
        holder.reserved_names += [member.name] * (random.random() < 0.7)


def add_field(random, model):
    message = random.choice(model.messages)
    message.members.append(m.draw_field(random, model, message))


def add_value(random, model):
    enum = random.choice(model.enums)
    numbers = [m.free_number(random, enum), random.choice(enum.members).number]
    value = m.Value(m.free_name(random, enum), random.choice(numbers))
    enum.members.insert(random.randint(0, len(enum.members)), value)


def reorder(random, model):
    random.shuffle(random.choice(model.types).members)


def toggle_closed(random, model):
    enum = random.choice(model.enums)
    enum.closed = not enum.closed


def rename_type(random, model):
    renamed = random.choice(model.types[1:])
    old, renamed.name = renamed.name, f"{renamed.name}2"
    for field in (f for message in model.messages for f in message.members if f.type == old):
        field.type = renamed.name


def point_at_a_copy(random, model):
    field = _some_field(random, model)[1]
    if (original := model.named(field.type)) and not model.named(f"Copy{field.type}"):
        copy = deepcopy(original)
        field.type = copy.name = f"Copy{original.name}"
        model.types.append(copy)


def spell_out_a_map(random, model):
    field = _some_field(random, model)[1]
    if field.label == "map" and not model.named("Pair"):
        parts = [
            m.Field("key", 1, field.key, "optional"),
            m.Field("value", 2, field.type, "optional"),
        ]
        model.types.append(m.Type("Pair", parts))
        field.type, field.label, field.delimited = "Pair", "repeated", False


EDITS = [
    *(retype, retype_to_a_neighbour, retype_to_a_neighbour, relabel, relabel),
    *(change_an_option, change_an_option, change_oneofs, rename, renumber, swap, delete),
    *(add_field, add_value, reorder, toggle_closed, rename_type, point_at_a_copy, spell_out_a_map),
]


def edited(random, model, syntaxes):
    new = deepcopy(model)
    for _ in range(random.randint(1, 3)):
        if random.random() < 0.06:
            new.syntax = random.choice(syntaxes)
        elif all(each.members for each in new.enums) and any(each.members for each in new.messages):
            random.choice(EDITS)(random, new)
    return new
