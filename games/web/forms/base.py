from typing import Any

from django import forms
from django.core.exceptions import ValidationError

from games.accounts.addresses import MAX_LENGTH, clean_address
from games.errors import Refused


class Form(forms.Form):
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.label_suffix = ""


class AddressField(forms.CharField):
    widget = forms.EmailInput

    def __init__(self, **kwargs: Any) -> None:
        super().__init__(max_length=MAX_LENGTH, **kwargs)

    def clean(self, value: Any) -> str:
        text = super().clean(value)
        try:
            return clean_address(text) if text else ""
        except Refused as refusal:
            raise ValidationError(str(refusal)) from refusal
