"""Where PyTorch defines these controls. It has `mark_unbacked` nowhere else."""

from torch._dynamo import allow_in_graph as allow_in_graph
from torch._dynamo import assume_constant_result as assume_constant_result
from torch._dynamo import disable as disable
from torch._dynamo import graph_break as graph_break
from torch._dynamo import mark_dynamic as mark_dynamic
from torch._dynamo import mark_static as mark_static
from torch._dynamo import mark_static_address as mark_static_address
from torch._dynamo import mark_unbacked as mark_unbacked
from torch._dynamo import maybe_mark_dynamic as maybe_mark_dynamic
