from django import forms

from .base import AddressField, Form


class SignInForm(Form):
    email = AddressField(
        label="Your mail address",
        widget=forms.EmailInput({"autocomplete": "email", "autofocus": True}),
    )
