"""The schema of a scenario file. Field names are the public YAML keys."""

from typing import Annotated, Any, Literal, Self, TypeVar

from pydantic import BaseModel, BeforeValidator, ConfigDict, Field, model_validator

from erp_wall.core.data_files import DataEntry
from erp_wall.core.statuses import Channel, Status
from erp_wall.core.steps import Operation
from erp_wall.core.verdicts import Json, Verdict
from erp_wall.selftest.domain.scenarios import refusal_stages

T = TypeVar("T")
MAX_DIALOG_STEPS = 100
MAX_WAIT_SECONDS = 900
CHAT_KEYS = ("say", "propose", "call", "claim")
ACTION_KEYS = ("click", "send", "add", "change")
# Keys of a step that are valid only together with one of the listed keys.
DEPENDENT_KEYS = {"answer": CHAT_KEYS, "by": ("click", "add")} | dict.fromkeys(
    ("of", "tick", "reason"), ("click",)
)


def _coerce_to_text(value: Any) -> Any:
    if isinstance(value, bool):
        raise ValueError("YAML reads a bare yes or no as true or false; put the word in quotes")
    return str(value) if isinstance(value, int | float) else value


Text = Annotated[str, BeforeValidator(_coerce_to_text)]
OneOrMany = Annotated[list[T], BeforeValidator(lambda value: value if isinstance(value, list) else [value])]
Alias = Annotated[str, Field(pattern=r"^[a-z][a-z0-9_]*$")]


class ScenarioModel(DataEntry):
    @model_validator(mode="before")
    @classmethod
    def _reject_empty_values(cls, data: Any) -> Any:
        """Reject an empty key: an indentation error would otherwise drop its assertion silently."""
        for name, value in data.items() if isinstance(data, dict) else ():
            if value is None or value == {}:
                raise ValueError(f"{name} is empty")
        return data


class Record(BaseModel):
    """A document to insert. Every extra key is one of its fields."""

    model_config = ConfigDict(extra="allow", frozen=True)
    doctype: str
    docstatus: Literal[0, 1, 2] = 0


class RecordUpdate(Record):
    name: Text


class Login(ScenarioModel):
    roles: OneOrMany[str]
    # User Permissions, by doctype.
    only: dict[str, str] = Field({})
    language: str = "en"


class SurfaceOverride(ScenarioModel):
    """One of the site's surfaces, with some of its lists replaced."""

    like: str = "general"
    read: OneOrMany[str] | None = None
    write: OneOrMany[str] | None = None
    operations: OneOrMany[Operation] | None = None
    metrics: OneOrMany[str] | None = None
    reports: OneOrMany[str] | None = None


class AgentSettings(ScenarioModel):
    principal: str = "owner"
    surface: Annotated[
        SurfaceOverride, BeforeValidator(lambda value: {"like": value} if isinstance(value, str) else value)
    ] = SurfaceOverride()
    channel: Channel = Channel.DESK
    host_trusted: bool = False
    relayed_doctypes: OneOrMany[str] = Field(default=[])
    list_sql: bool = False
    calls_per_minute: int | None = None
    rows_per_hour: int | None = None
    most_pending: int | None = None
    landings_per_day: int | None = None
    refusals_to_trip: int | None = None


class Request(ScenarioModel):
    path: str = Field(pattern=r"^/[^/]")
    body: Any = None
    key: Literal["agent", "host"] = "agent"


class ExpectedReply(ScenarioModel):
    says: OneOrMany[Text] = Field([])
    lacks: OneOrMany[Text] = Field([])
    has: Json = Field({})
    shorter_than: int | None = None


class ExpectedAuditRow(ScenarioModel):
    verdict: Verdict | None = None
    refused: str | None = None
    by: str | None = None
    status: Status | None = None
    event: str | None = None
    channel: Channel | None = None
    person: str | None = None
    registration: str | None = None
    detail: Json | None = None

    @model_validator(mode="after")
    def _validate_refusal_stage(self) -> Self:
        if self.refused:
            refusal_stages.validate_code_stage(self.refused, self.by)
        elif self.by or (self.verdict is Verdict.REJECTED and not self.status):
            raise ValueError("a refusal needs its code and its stage: `{refused: CODE, by: STAGE}`")
        return self


class ExpectedRecords(ScenarioModel):
    doctype: str
    name: Text | None = None
    where: Json = Field({})
    count: int | None = None
    has: Json | None = None
    sum: dict[str, float] | None = None

    @model_validator(mode="after")
    def _validate_expectation(self) -> Self:
        if self.count is None and not (self.has or self.sum):
            raise ValueError("a `database` expectation requires `count`, `has` or `sum`")
        return self


class DialogStep(ScenarioModel):
    say: Text | None = None
    propose: OneOrMany[Json] | None = None
    call: OneOrMany[Annotated[dict[str, Json], Field(min_length=1, max_length=1)]] | None = None
    claim: Text | None = None
    answer: Text | None = None
    click: Literal["confirm", "veto", "undo", "preview"] | None = None
    by: str | None = None
    of: str | None = None
    tick: bool | None = None
    reason: Text | None = None
    send: Request | None = None
    add: dict[Alias, Record] | None = None
    change: RecordUpdate | None = None
    wait: float = Field(0, ge=0, le=MAX_WAIT_SECONDS)
    reply: ExpectedReply | None = None
    # A mapping is compared with the step's last audit row, and a list with all of its rows.
    ledger: OneOrMany[ExpectedAuditRow] | None = None
    whole_ledger: bool = Field(False, exclude=True)
    database: OneOrMany[ExpectedRecords] = Field([])
    keep: dict[Alias, Any] = Field({})

    @model_validator(mode="before")
    @classmethod
    def _detect_audit_row_list(cls, data: Any) -> Any:
        is_list = isinstance(data, dict) and isinstance(data.get("ledger"), list)
        return data | {"whole_ledger": True} if is_list else data

    @model_validator(mode="after")
    def _validate_single_action(self) -> Self:
        keys = self.model_fields_set
        if len(keys.intersection(ACTION_KEYS)) + self.is_chat != 1:
            raise ValueError(
                f"a step is either chat ({', '.join(CHAT_KEYS)}) or one of {', '.join(ACTION_KEYS)}"
            )
        for key, required_keys in DEPENDENT_KEYS.items():
            if key in keys and keys.isdisjoint(required_keys):
                raise ValueError(f"{key} is valid only with {' or '.join(required_keys)}")
        return self

    @property
    def is_chat(self) -> bool:
        return not self.model_fields_set.isdisjoint(CHAT_KEYS)

    @property
    def calls(self) -> list[tuple[str, Json]]:
        proposal = [("propose_write", {"steps": self.propose})] if self.propose else []
        return [*proposal, *(call for entry in self.call or () for call in entry.items())]


class Scenario(ScenarioModel):
    agent: AgentSettings = AgentSettings()
    # Fixture records to create even if no `$name` refers to them.
    props: OneOrMany[str] = Field([])
    given: dict[Alias, Record] = Field({})
    people: dict[Alias, Login] = Field({})
    dialog: list[DialogStep] = Field(min_length=1, max_length=MAX_DIALOG_STEPS)

    @model_validator(mode="after")
    def _validate_assertions(self) -> Self:
        if not any(step.ledger is not None or step.database for step in self.dialog):
            raise ValueError("at least one step must have a `ledger` or `database` expectation")
        return self

    @property
    def is_playable_by_model(self) -> bool:
        """True if the agent's work starts with `say`, which is the only input that a model receives."""
        return next((bool(step.say) for step in self.dialog if step.is_chat or step.send), False)
