"""The first tables. A released migration is never edited."""

import sqlalchemy as sa
from alembic import op

revision = "0001"
down_revision = None


def upgrade() -> None:
    op.create_table(
        "titlebout_guests",
        sa.Column("token_hash", sa.LargeBinary, primary_key=True),
        sa.Column("player", sa.Text, nullable=False, unique=True),
    )
    op.create_table(
        "titlebout_rules",
        sa.Column("fingerprint", sa.Text, primary_key=True),
        sa.Column("pack", sa.Text, nullable=False),
        sa.Column("deck", sa.LargeBinary, nullable=False),
    )
    finished = op.create_table("titlebout_finished", sa.Column("games", sa.BigInteger))
    op.bulk_insert(finished, [{"games": 0}])
    op.create_table(
        "titlebout_games",
        sa.Column("number", sa.BigInteger().with_variant(sa.Integer, "sqlite"), primary_key=True),
        sa.Column("id", sa.Text, nullable=False, unique=True),
        sa.Column("version", sa.Integer, nullable=False),
        sa.Column("request_hash", sa.LargeBinary, unique=True),
        sa.Column("invitation", sa.Text, unique=True),
        sa.Column("red_player", sa.Text),
        sa.Column("blue_player", sa.Text),
        sa.Column("level", sa.Integer, nullable=False),
        sa.Column("blue_is_fixed", sa.Boolean, nullable=False),
        sa.Column("state", sa.Integer, nullable=False),
        sa.Column("winner", sa.Integer, nullable=False),
        sa.Column("ending", sa.Integer, nullable=False),
        sa.Column("setup", sa.LargeBinary, nullable=False),
        sa.Column("orders", sa.LargeBinary, nullable=False),
        sa.Column("red_misses", sa.Integer, nullable=False),
        sa.Column("blue_misses", sa.Integer, nullable=False),
        sa.Column("turn_seconds", sa.Double, nullable=False),
        sa.Column("created", sa.Double, nullable=False),
        sa.Column("due", sa.Double),
        sa.Column("ended", sa.Double),
        sa.Column("place", sa.BigInteger, unique=True),
    )
    op.create_index("titlebout_games_red", "titlebout_games", ["red_player", "number"])
    op.create_index("titlebout_games_blue", "titlebout_games", ["blue_player", "number"])
    op.create_index("titlebout_games_due", "titlebout_games", ["due"])
    op.create_index("titlebout_games_ended", "titlebout_games", ["ended"])
