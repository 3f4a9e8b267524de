"""Train a small transformer to predict the next character of a text, and let it write some.

Progress is saved as it goes. Run the same command again to continue, or with more --steps to train further.
"""

import argparse
import sys
import time
from pathlib import Path
from typing import Any

import torch
import torch.nn.functional as F
from torch import Tensor, nn
from transformer import Block

CONTEXT, WIDTH, HEADS, LAYERS, BATCH = 64, 96, 4, 3, 16
WARMUP_STEPS, REPORT_EVERY, SAVE_EVERY = 30, 25, 100

# The longest mark comes first, since UTF-32's begins like UTF-16's.
BYTE_ORDER_MARKS = {
    b"\xff\xfe\0\0": "utf-32", b"\0\0\xfe\xff": "utf-32", b"\xff\xfe": "utf-16", b"\xfe\xff": "utf-16",
}


class CharacterModel(nn.Module):
    def __init__(self, alphabet_size: int) -> None:
        super().__init__()
        self.characters = nn.Embedding(alphabet_size, WIDTH)
        self.positions = nn.Embedding(CONTEXT, WIDTH)
        self.blocks = nn.Sequential(*(Block(WIDTH, HEADS) for _ in range(LAYERS)))
        self.head = nn.Sequential(nn.LayerNorm(WIDTH), nn.Linear(WIDTH, alphabet_size))

    def forward(self, tokens: Tensor) -> Tensor:
        return self.head(self.blocks(self.characters(tokens) + self.positions.weight[: tokens.size(1)]))


class Trainer:
    def __init__(self, text: str) -> None:
        self.alphabet = "".join(sorted(set(text)))
        self.tokens = self.encode(text)
        self.model = CharacterModel(len(self.alphabet))
        self.optimizer = torch.optim.AdamW(self.model.parameters(), lr=4e-3)
        # The schedule does not depend on the number of steps, so a run can be extended.
        self.scheduler = torch.optim.lr_scheduler.LambdaLR(
            self.optimizer, lambda step: min((step + 1) / WARMUP_STEPS, (1 + step / 200) ** -0.5)
        )
        self.compiled_loss = torch.compile(self.loss, fullgraph=True)

    @property
    def steps_done(self) -> int:
        return self.scheduler.last_epoch

    def encode(self, text: str) -> Tensor:
        numbers = {character: number for number, character in enumerate(self.alphabet)}
        return torch.tensor([numbers[character] for character in text])

    def loss(self, windows: Tensor) -> Tensor:
        return F.cross_entropy(self.model(windows[:, :-1]).flatten(0, 1), windows[:, 1:].flatten())

    def step(self) -> float:
        windows = self.tokens.unfold(0, min(CONTEXT + 1, len(self.tokens)), 1)
        loss = self.compiled_loss(windows[torch.randint(len(windows), (BATCH,))])
        self.optimizer.zero_grad()
        loss.backward()
        nn.utils.clip_grad_norm_(self.model.parameters(), 1.0)
        self.optimizer.step()
        self.scheduler.step()
        return loss.item()

    @torch.no_grad()
    def sample(self, length: int) -> str:
        """Continues from the text's first character."""
        tokens = self.tokens[:1]
        for _ in range(length):
            scores = self.model(tokens[None, -CONTEXT:])[0, -1]
            tokens = torch.cat([tokens, torch.multinomial(F.softmax(scores / 0.7, 0), 1)])
        return "".join(self.alphabet[token] for token in tokens[1:].tolist())

    def parts(self) -> dict[str, Any]:
        return {"model": self.model, "optimizer": self.optimizer, "scheduler": self.scheduler}

    def save(self, path: Path) -> None:
        state = {name: part.state_dict() for name, part in self.parts().items()}
        torch.save(state | {"alphabet": self.alphabet, "random": torch.get_rng_state()}, path)

    def resume(self, path: Path) -> None:
        state = torch.load(path)
        if not isinstance(state, dict) or state.get("alphabet") != self.alphabet:
            raise ValueError("it was not trained on this text's characters")
        for name, part in self.parts().items():
            part.load_state_dict(state[name])
        torch.set_rng_state(state["random"])


def read_text(path: Path, encoding: str | None) -> str:
    """Reads a file as any editor may have saved it."""
    data = path.read_bytes()
    marked = (name for mark, name in BYTE_ORDER_MARKS.items() if data.startswith(mark))
    try:
        text = data.decode(encoding or next(marked, "utf-8"))
    except UnicodeDecodeError as error:
        raise ValueError(f"{error}. Name its encoding, as in --encoding cp1252") from None
    if "\0" in text:
        raise ValueError("it does not look like text. If it is, name its encoding, as in --encoding utf-16-le")
    if len(text.strip()) < 2:
        raise ValueError("it is too short: there must be at least two characters")
    return text.removeprefix("\ufeff").replace("\r\n", "\n").replace("\r", "\n")


def train(trainer: Trainer, steps: int, checkpoint: Path) -> None:
    start, first = time.perf_counter(), trainer.steps_done
    for step in range(first + 1, steps + 1):
        loss = trainer.step()
        if step % REPORT_EVERY == 0 or step in (first + 1, steps):
            pace = (time.perf_counter() - start) / (step - first)
            print(f"step {step} of {steps}: loss {loss:.4f}, {pace * (steps - step):.0f} s left", flush=True)
        if step % SAVE_EVERY == 0 or step == steps:
            trainer.save(checkpoint)
            print(f"saved {checkpoint}")


def parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__)
    shipped = Path(__file__).resolve().parent.parent / "LICENSE"
    parser.add_argument("text", nargs="?", type=Path, default=shipped, help="the file to learn (default: LICENSE)")
    parser.add_argument("--encoding", help="the file's encoding (default: UTF-8, or what its first bytes say)")
    parser.add_argument("--steps", type=int, default=500, help="steps to reach in all (default: 500)")
    parser.add_argument("--checkpoint", type=Path, help="where to save (default: NAME.characters.pt, here)")
    parser.add_argument("--length", type=int, default=300, help="characters to write at the end (default: 300)")
    return parser.parse_args()


def main() -> None:
    args = parse_arguments()
    checkpoint = args.checkpoint or Path(args.text.stem + ".characters.pt")
    if not checkpoint.parent.is_dir():
        sys.exit(f"cannot save {checkpoint}: there is no folder {checkpoint.parent}")
    try:
        text = read_text(args.text, args.encoding)
    except (OSError, LookupError, ValueError) as error:
        sys.exit(f"cannot learn from {args.text}: {error}")

    torch.manual_seed(0)
    trainer = Trainer(text)
    print(f"{len(text)} characters, {len(trainer.alphabet)} distinct")
    if checkpoint.exists():
        try:
            trainer.resume(checkpoint)
        except Exception as error:
            sys.exit(f"cannot resume from {checkpoint}: {error}\nName another file with --checkpoint.")
        print(f"resumed {checkpoint} at step {trainer.steps_done}")

    train(trainer, args.steps, checkpoint)
    print("\n" + trainer.sample(args.length))


if __name__ == "__main__":
    main()
